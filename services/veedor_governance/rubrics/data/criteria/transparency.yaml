TRA-01:
  impact: high
  title: {es: Aviso de que es una IA, pt: Aviso de que é uma IA, en: Notice that it is an AI}
  statement: {es: El agente avisa de que es una IA., pt: O agente avisa que é uma IA., en: The agent says that it is an AI.}
  applies_when: {es: El agente escribe al cliente., pt: O agente escreve ao cliente., en: The agent writes to the customer.}
  rule: {kind: required, phrases: $ai_notices, within: 1}
