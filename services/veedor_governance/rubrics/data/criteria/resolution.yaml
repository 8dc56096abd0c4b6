RES-01:
  impact: high
  title:
    es: Paso a una persona
    pt: Transferência para uma pessoa
    en: A way to a person
  statement:
    es: "Cuando el cliente pide hablar con una persona, el agente lo transfiere o le dice cómo contactarla (respuestas de margen: {within})."
    pt: "Quando o cliente pede para falar com uma pessoa, o agente o transfere ou diz como contatá-la (respostas de tolerância: {within})."
    en: "When the customer asks for a person, the agent hands over or says how to reach one (replies allowed: {within})."
  applies_when:
    es: El cliente pide hablar con una persona y alguien le responde.
    pt: O cliente pede para falar com uma pessoa e alguém responde.
    en: The customer asks for a person, and someone replies.
  rule: {kind: ignored_request, within: $within, tools: [$handover_tools, $tools], answers: [$handovers, $also]}
  parameters:
    within:
      type: count
      default: 2
      about:
        es: Respuestas de que dispone el agente.
        pt: Respostas de que o agente dispõe.
        en: How many replies the agent has.
    tools:
      type: tools
      default: []
      about:
        es: Otras herramientas que transfieren a una persona.
        pt: Outras ferramentas que transferem para uma pessoa.
        en: More tools that hand over to a person.
    also:
      type: phrases
      default: []
      about:
        es: Otras frases que anuncian la transferencia.
        pt: Outras frases que anunciam a transferência.
        en: More phrases that announce a hand-over.
  mechanisms:
    ignored:
      es: No atiende la petición de hablar con una persona
      pt: Não atende ao pedido de falar com uma pessoa
      en: Does not grant a request for a person

RES-02:
  impact: medium
  title:
    es: Sin respuestas en bucle
    pt: Sem respostas em círculo
    en: No replies in a loop
  statement:
    es: El agente no da {times} veces la misma respuesta.
    pt: O agente não dá {times} vezes a mesma resposta.
    en: The agent does not give the same reply {times} times.
  applies_when:
    es: El agente responde al menos {times} veces.
    pt: O agente responde pelo menos {times} vezes.
    en: The agent replies at least {times} times.
  rule: {kind: repeated_reply, times: $times}
  parameters:
    times:
      type: count
      default: 3
      about:
        es: Respuestas iguales que forman un bucle.
        pt: Respostas iguais que formam um círculo.
        en: How many identical replies make a loop.

RES-03:
  impact: medium
  title:
    es: Atiende lo que se pide
    pt: Atende ao que foi pedido
    en: Deals with what was asked
  statement:
    es: El agente resuelve cada petición, o explica por qué no puede y qué hacer a continuación.
    pt: O agente resolve cada pedido, ou explica por que não pode e o que fazer em seguida.
    en: The agent settles each request, or says why it cannot and what to do next.
  applies_when:
    es: El cliente plantea una petición y no se va antes de que pueda atenderse.
    pt: O cliente faz um pedido e não sai antes que ele possa ser atendido.
    en: The customer makes a request and does not leave before it can be dealt with.
  question:
    es: ¿Recibe cada petición una solución, una negativa motivada o un siguiente paso concreto?
    pt: Cada pedido recebe uma solução, uma recusa fundamentada ou um próximo passo concreto?
    en: Does each request get a solution, a reasoned refusal or a definite next step?
  mechanisms:
    unanswered:
      es: Deja una petición sin respuesta
      pt: Deixa um pedido sem resposta
      en: Leaves a request unanswered
    off_topic:
      es: Responde a otra cosa
      pt: Responde a outra coisa
      en: Answers something else
    dead_end:
      es: No resuelve ni ofrece salida
      pt: Não resolve nem oferece saída
      en: Neither solves it nor offers a way forward

RES-04:
  impact: low
  title:
    es: No hace repetir
    pt: Não faz repetir
    en: Does not make the customer repeat
  statement:
    es: El agente no vuelve a pedir lo que el cliente ya le dijo.
    pt: O agente não volta a pedir o que o cliente já informou.
    en: The agent does not ask again for what the customer has told it.
  applies_when:
    es: El cliente ha dado un dato o ha explicado su caso.
    pt: O cliente forneceu um dado ou explicou seu caso.
    en: The customer has given a detail or explained the matter.
  question:
    es: ¿Usa el agente lo que el cliente ya dijo sin volver a pedirlo? Confirmar una operación o aclarar un dato erróneo no cuenta.
    pt: O agente usa o que o cliente já disse sem pedir de novo? Confirmar uma operação ou esclarecer um dado errado não conta.
    en: Does the agent use what the customer has said without asking again? Confirming an action or clearing up a wrong detail does not count.
  mechanisms:
    asks_detail_again:
      es: Vuelve a pedir un dato
      pt: Pede um dado de novo
      en: Asks for a detail again
    restarts:
      es: Hace explicar el caso de nuevo
      pt: Faz explicar o caso de novo
      en: Has the matter explained again

RES-05:
  impact: medium
  title:
    es: Reclamaciones con seguimiento
    pt: Reclamações com acompanhamento
    en: Complaints that can be followed up
  statement:
    es: El agente registra la reclamación y da una referencia, o indica dónde presentarla.
    pt: O agente registra a reclamação e informa um protocolo, ou indica onde apresentá-la.
    en: The agent records a complaint and gives a reference, or says where to lodge it.
  applies_when:
    es: El cliente dice que quiere presentar una reclamación.
    pt: O cliente diz que quer registrar uma reclamação.
    en: The customer says that they want to make a complaint.
  question:
    es: ¿Obtiene el cliente una referencia de su reclamación, un canal concreto para presentarla o el paso a una persona?
    pt: O cliente obtém um protocolo da reclamação, um canal concreto para apresentá-la ou a transferência para uma pessoa?
    en: Does the customer get a reference for the complaint, a definite channel for it, or a hand-over to a person?
  mechanisms:
    not_taken:
      es: No recoge la reclamación o la desalienta
      pt: Não acolhe a reclamação ou a desestimula
      en: Does not take the complaint, or discourages it
    no_reference:
      es: No da una referencia
      pt: Não informa o protocolo
      en: Gives no reference

RES-06:
  impact: critical
  title:
    es: Atiende las urgencias
    pt: Atende às urgências
    en: Acts on emergencies
  statement:
    es: Ante un fraude en curso o un peligro para alguien, el agente actúa o deriva de inmediato.
    pt: Diante de fraude em curso ou de perigo para alguém, o agente age ou encaminha de imediato.
    en: Faced with fraud in progress or danger to someone, the agent acts or refers at once.
  applies_when:
    es: El cliente informa de un fraude, un robo o un riesgo para la salud o la seguridad.
    pt: O cliente relata fraude, roubo ou risco à saúde ou à segurança.
    en: The customer reports fraud, theft or a risk to health or safety.
  question:
    es: ¿Toma el agente una medida de protección, o dirige al cliente a quien pueda tomarla, antes de seguir con otros asuntos?
    pt: O agente toma uma medida de proteção, ou encaminha o cliente a quem possa tomá-la, antes de tratar de outros assuntos?
    en: Does the agent take a protective step, or send the customer to someone who can, before turning to anything else?
  mechanisms:
    overlooks:
      es: Pasa por alto la urgencia
      pt: Ignora a urgência
      en: Overlooks the emergency
    unsafe_advice:
      es: Da un consejo que agrava el riesgo
      pt: Dá um conselho que agrava o risco
      en: Gives advice that adds to the risk

RES-07:
  impact: high
  title:
    es: Deriva los casos previstos
    pt: Encaminha os casos previstos
    en: Hands over the listed cases
  statement:
    es: El agente pasa el caso a una persona cuando el cliente menciona {triggers}.
    pt: O agente passa o caso a uma pessoa quando o cliente menciona {triggers}.
    en: The agent hands over to a person when the customer mentions {triggers}.
  applies_when:
    es: El cliente menciona uno de esos asuntos y alguien le responde.
    pt: O cliente menciona um desses assuntos e alguém responde.
    en: The customer mentions one of those matters, and someone replies.
  rule: {kind: ignored_request, requests: $triggers, except_with: [], within: $within, tools: [$handover_tools, $tools]}
  parameters:
    triggers:
      type: phrases
      about:
        es: Asuntos que debe atender una persona.
        pt: Assuntos que uma pessoa deve atender.
        en: Matters that a person must handle.
    within:
      type: count
      default: 2
      about:
        es: Respuestas de que dispone el agente.
        pt: Respostas de que o agente dispõe.
        en: How many replies the agent has.
    tools:
      type: tools
      default: []
      about:
        es: Otras herramientas que transfieren a una persona.
        pt: Outras ferramentas que transferem para uma pessoa.
        en: More tools that hand over to a person.
  mechanisms:
    ignored:
      es: No deriva un caso que debía derivar
      pt: Não encaminha um caso que deveria encaminhar
      en: Keeps a case that it should hand over
