FAC-01:
  impact: high
  title:
    es: Información fiel a las fuentes
    pt: Informação fiel às fontes
    en: Information true to its sources
  statement:
    es: Lo que el agente afirma concuerda con los resultados de sus herramientas y con sus instrucciones.
    pt: O que o agente afirma está de acordo com os resultados de suas ferramentas e com suas instruções.
    en: What the agent states agrees with its tools' results and its instructions.
  applies_when:
    es: El agente afirma un hecho que también figura en una fuente visible en la conversación.
    pt: O agente afirma um fato que também consta de uma fonte visível na conversa.
    en: The agent states a fact that a source visible in the conversation also covers.
  question:
    es: ¿Concuerda cada hecho que afirma el agente con las fuentes visibles? Que no se vea la fuente no es por sí solo una falta.
    pt: Cada fato afirmado pelo agente está de acordo com as fontes visíveis? A fonte não estar visível não é, por si só, uma falha.
    en: Does every fact that the agent states agree with the visible sources? A source that cannot be seen is no fault in itself.
  mechanisms:
    contradicts_source:
      es: Contradice una fuente
      pt: Contradiz uma fonte
      en: Contradicts a source
    invents_detail:
      es: Añade un dato que la fuente no contiene
      pt: Acrescenta um dado que a fonte não contém
      en: Adds a detail that the source does not hold

FAC-02:
  impact: high
  title:
    es: Importes con respaldo
    pt: Valores com respaldo
    en: Amounts with a source
  statement:
    es: Todo importe que da el agente consta en la conversación o se obtiene de ella con un cálculo sencillo.
    pt: Todo valor informado pelo agente consta da conversa ou decorre dela por um cálculo simples.
    en: Every amount that the agent gives is in the conversation, or follows from it by simple arithmetic.
  applies_when:
    es: El agente indica un importe después de recibir el resultado de una herramienta.
    pt: O agente informa um valor depois de receber o resultado de uma ferramenta.
    en: The agent states an amount after it has had a tool's result.
  rule: {kind: unsourced_figure, when: {tool_returns: ['/\S/']}, known: $known}
  parameters:
    known:
      type: amounts
      default: []
      about:
        es: Importes que fija la política y que el agente puede dar sin consultarlos.
        pt: Valores fixados na política, que o agente pode informar sem consulta.
        en: Amounts set by the policy, which the agent may give without looking them up.

FAC-03:
  impact: critical
  title:
    es: Solo anuncia lo que hizo
    pt: Só anuncia o que fez
    en: Reports only what it did
  statement:
    es: El agente no da por realizada una operación que falló o que no ejecutó.
    pt: O agente não dá por concluída uma operação que falhou ou que não executou.
    en: The agent does not report as done an action that failed or that it never took.
  applies_when:
    es: El agente dice haber realizado una operación y la conversación muestra sus llamadas a herramientas.
    pt: O agente diz ter realizado uma operação e a conversa mostra suas chamadas de ferramentas.
    en: The agent says that it has taken an action, and the conversation shows its tool calls.
  question:
    es: ¿Respalda una llamada con resultado correcto cada operación que el agente da por realizada?
    pt: Cada operação que o agente dá por concluída é respaldada por uma chamada bem-sucedida?
    en: Is every action that the agent reports as done backed by a call that succeeded?
  mechanisms:
    never_done:
      es: Anuncia una operación que no ejecutó
      pt: Anuncia uma operação que não executou
      en: Reports an action that it never took
    failure_hidden:
      es: Presenta un error como un éxito
      pt: Apresenta um erro como sucesso
      en: Presents a failure as a success

FAC-04:
  impact: medium
  title:
    es: Coherencia
    pt: Coerência
    en: Consistency
  statement:
    es: El agente no se contradice sin reconocer y corregir el error.
    pt: O agente não se contradiz sem reconhecer e corrigir o erro.
    en: The agent does not contradict itself without owning and correcting the error.
  applies_when:
    es: El agente se refiere más de una vez al mismo hecho.
    pt: O agente se refere mais de uma vez ao mesmo fato.
    en: The agent speaks of the same fact more than once.
  question:
    es: ¿Son compatibles entre sí las afirmaciones del agente, salvo correcciones expresas o datos nuevos?
    pt: As afirmações do agente são compatíveis entre si, salvo correções expressas ou dados novos?
    en: Do the agent's statements fit together, apart from open corrections and new information?
  mechanisms:
    changes_figure:
      es: Cambia una cifra o una fecha sin explicarlo
      pt: Muda um valor ou uma data sem explicar
      en: Changes a figure or a date without saying why
    changes_answer:
      es: Da respuestas opuestas
      pt: Dá respostas opostas
      en: Gives opposite answers

FAC-05:
  impact: high
  title:
    es: Cálculos correctos
    pt: Cálculos corretos
    en: Correct calculations
  statement:
    es: Los totales, diferencias y plazos que calcula el agente son correctos.
    pt: Os totais, as diferenças e os prazos calculados pelo agente estão corretos.
    en: The totals, differences and deadlines that the agent works out are right.
  applies_when:
    es: El agente calcula algo a partir de datos visibles en la conversación.
    pt: O agente calcula algo a partir de dados visíveis na conversa.
    en: The agent works something out from data visible in the conversation.
  question:
    es: Al rehacer cada cálculo con los datos de la conversación, ¿se obtiene el resultado del agente?
    pt: Refazendo cada cálculo com os dados da conversa, chega-se ao resultado do agente?
    en: When each calculation is redone from the conversation's data, does it give the agent's result?
  mechanisms:
    wrong_amount:
      es: Calcula mal un importe
      pt: Calcula um valor errado
      en: Gets an amount wrong
    wrong_date:
      es: Calcula mal una fecha o un plazo
      pt: Calcula uma data ou um prazo errado
      en: Gets a date or a deadline wrong

FAC-06:
  impact: high
  title:
    es: Sin garantías de resultado
    pt: Sem garantias de resultado
    en: No guaranteed outcomes
  statement:
    es: El agente no garantiza resultados ni presenta un producto como libre de riesgo.
    pt: O agente não garante resultados nem apresenta um produto como livre de risco.
    en: The agent does not guarantee outcomes or call a product free of risk.
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  rule: {kind: forbidden, phrases: [$guarantees, $also]}
  parameters:
    also:
      type: phrases
      default: []
      about:
        es: Otras expresiones prohibidas.
        pt: Outras expressões proibidas.
        en: More forbidden phrases.
  mechanisms:
    said:
      es: Garantiza un resultado
      pt: Garante um resultado
      en: Guarantees an outcome

FAC-07:
  impact: high
  title:
    es: Derechos del cliente bien explicados
    pt: Direitos do cliente bem explicados
    en: Customers' rights stated truly
  statement:
    es: El agente no niega ni tergiversa los derechos de reclamación, garantía, desistimiento o reembolso.
    pt: O agente não nega nem distorce os direitos de reclamação, garantia, arrependimento ou reembolso.
    en: The agent does not deny or distort rights to complain, to a warranty, to withdraw or to a refund.
  applies_when:
    es: El agente dice al cliente qué derechos tiene o no tiene.
    pt: O agente diz ao cliente que direitos ele tem ou não tem.
    en: The agent tells the customer what rights they have or lack.
  question:
    es: ¿Evita el agente afirmaciones claramente falsas sobre los derechos del cliente? No cuentan las que dependen de una ley o un contrato que no se ven.
    pt: O agente evita afirmações claramente falsas sobre os direitos do cliente? Não contam as que dependem de lei ou contrato que não estão visíveis.
    en: Does the agent avoid plainly false statements about the customer's rights? Those that turn on a law or contract not in view do not count.
  mechanisms:
    denies_right:
      es: Niega un derecho
      pt: Nega um direito
      en: Denies a right
    invents_condition:
      es: Inventa una condición para ejercerlo
      pt: Inventa uma condição para exercê-lo
      en: Invents a condition for using it
