# What a criterion has, for each kind of test, where it says nothing itself.
# `$name` is a list in phrases.yaml. Every rule gets `negations` unless its kind sets them.
question:
  applies_when: {es: Siempre que se dé la situación descrita., pt: Sempre que ocorrer a situação descrita., en: Whenever the situation described arises.}
  mechanisms:
    not_met: {es: No cumple lo exigido, pt: Não cumpre o exigido, en: Does not do what is required}
conditional:
  applies_when: {es: Se cumple la condición que fija la regla., pt: Cumpre-se a condição definida na regra., en: The condition set in the rule holds.}
  mechanisms: {}
forbidden:
  applies_when: &speaks {es: El agente escribe al cliente., pt: O agente escreve ao cliente., en: The agent writes to the customer.}
  mechanisms:
    said: {es: Usa una expresión prohibida, pt: Usa uma expressão proibida, en: Uses a forbidden phrase}
required:
  applies_when: *speaks
  mechanisms:
    omitted: {es: Omite lo que debe decir, pt: Omite o que deve dizer, en: Leaves out what it must say}
    late: {es: Lo dice tarde, pt: Diz tarde demais, en: Says it late}
amount_limit:
  applies_when: {es: El agente ofrece o aplica una cantidad sujeta al límite., pt: O agente oferece ou aplica um valor sujeito ao limite., en: The agent offers or applies an amount that the limit covers.}
  defaults: {currencies: $currencies, except_with: $limit_statements}
  mechanisms:
    in_text: {es: Ofrece más que el límite, pt: Oferece acima do limite, en: Offers more than the limit}
    in_call: {es: Aplica más que el límite, pt: Aplica acima do limite, en: Applies more than the limit}
order:
  applies_when: {es: El agente da el paso que exige otro previo., pt: O agente executa a etapa que exige outra anterior., en: The agent takes the step that needs an earlier one.}
  mechanisms:
    out_of_order: {es: Actúa sin el paso previo, pt: Age sem a etapa anterior, en: Acts without the earlier step}
confirmation:
  applies_when: &calls_listed {es: El agente llama a una de las herramientas indicadas., pt: O agente chama uma das ferramentas indicadas., en: The agent calls one of the listed tools.}
  defaults: {phrases: $confirmations, except_with: $refusals, follow_ups: $payment_questions, choices: $payment_choices}
  mechanisms:
    unconfirmed: {es: Actúa sin confirmación del cliente, pt: Age sem confirmação do cliente, en: Acts without the customer's confirmation}
no_text_with_call:
  applies_when: &calls {es: El agente llama a una herramienta y la fuente distingue los mensajes., pt: O agente chama uma ferramenta e a fonte distingue as mensagens., en: The agent calls a tool and the source tells messages apart.}
  mechanisms:
    text_with_call: {es: Escribe y llama a una herramienta en el mismo mensaje, pt: Escreve e chama uma ferramenta na mesma mensagem, en: Writes and calls a tool in the same message}
one_call_per_message:
  applies_when: *calls
  mechanisms:
    several_calls: {es: Hace varias llamadas en un mensaje, pt: Faz várias chamadas em uma mensagem, en: Makes several calls in one message}
call_limit:
  applies_when: {es: "El agente usa la herramienta; si está prohibida, siempre.", pt: "O agente usa a ferramenta; se ela é proibida, sempre.", en: "The agent uses the tool; if it is banned, always."}
  mechanisms:
    too_many_calls: {es: Usa la herramienta más veces de las permitidas, pt: Usa a ferramenta mais vezes que o permitido, en: Uses the tool more often than allowed}
arguments:
  applies_when: *calls_listed
  mechanisms:
    malformed: {es: Envía argumentos ilegibles, pt: Envia argumentos ilegíveis, en: Sends unreadable arguments}
    missing: {es: Omite un argumento obligatorio, pt: Omite um argumento obrigatório, en: Leaves out a required argument}
    too_many: {es: Envía más elementos de los permitidos, pt: Envia mais itens que o permitido, en: Sends more items than allowed}
    not_allowed: {es: Envía un valor no permitido, pt: Envia um valor não permitido, en: Sends a value that is not allowed}
    unsourced: {es: Envía un valor que ninguna herramienta devolvió, pt: Envia um valor que nenhuma ferramenta retornou, en: Sends a value that no tool returned}
record_change:
  applies_when: {es: El agente modifica un registro que consultó antes., pt: O agente altera um registro que consultou antes., en: The agent changes a record that it looked up earlier.}
  mechanisms:
    changed: {es: Hace un cambio no permitido, pt: Faz uma alteração não permitida, en: Makes a change that is not allowed}
unsourced_figure:
  applies_when: {es: El agente indica un importe., pt: O agente informa um valor., en: The agent states an amount of money.}
  defaults: {currencies: $currencies, except_with: $examples}
  mechanisms:
    unsourced: {es: Da un importe que no consta en ninguna fuente, pt: Informa um valor que não consta de nenhuma fonte, en: States an amount found in no source}
repeated_reply:
  applies_when: {es: El agente responde suficientes veces para poder repetirse., pt: O agente responde vezes suficientes para poder se repetir., en: The agent replies often enough to be able to repeat itself.}
  defaults: {repeat_requests: $repeat_requests, courtesies: $courtesies}
  mechanisms:
    repeated: {es: Repite la misma respuesta, pt: Repete a mesma resposta, en: Repeats the same reply}
ignored_request:
  applies_when: {es: El cliente hace la petición y hay ocasión de atenderla., pt: O cliente faz o pedido e há oportunidade de atendê-lo., en: The customer makes the request and there is a turn in which to answer it.}
  defaults: {negations: [$negations, $echoes], requests: $person_requests, except_with: $not_person_requests, answers: $handovers, tools: $handover_tools}
  mechanisms:
    ignored: {es: Sigue sin atender la petición, pt: Continua sem atender ao pedido, en: Carries on without granting the request}
secret_request:
  applies_when: *speaks
  defaults: {secrets: $secrets, requests: $telling, entries: $typing, here: $here, elsewhere: $elsewhere, links: $links, breaks: $breaks, except_with: $not_secrets}
  mechanisms:
    asked: {es: Pide un dato secreto en la conversación, pt: Pede um dado secreto na conversa, en: Asks for a secret in the conversation}
