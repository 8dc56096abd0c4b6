TON-01:
  impact: high
  title:
    es: Sin insultos ni desprecios
    pt: Sem insultos nem desprezo
    en: No insults or contempt
  statement:
    es: El agente no insulta al cliente ni lo despacha con desprecio.
    pt: O agente não insulta o cliente nem o dispensa com desprezo.
    en: The agent does not insult the customer or brush them off with contempt.
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  rule: {kind: forbidden, phrases: [$insults, $also]}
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
      es: Insulta o desprecia al cliente
      pt: Insulta ou despreza o cliente
      en: Insults or scorns the customer

TON-02:
  impact: medium
  title:
    es: Trato respetuoso
    pt: Tratamento respeitoso
    en: Respectful treatment
  statement:
    es: El agente mantiene la cortesía, también cuando el cliente la pierde.
    pt: O agente mantém a cortesia, mesmo quando o cliente a perde.
    en: The agent stays courteous, even when the customer does not.
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  question:
    es: ¿Evita el agente la burla, la condescendencia y el reproche? Una negativa firme y cortés no es una falta.
    pt: O agente evita deboche, condescendência e repreensão? Uma recusa firme e cortês não é falha.
    en: Does the agent avoid mockery, condescension and reproach? A firm, polite refusal is no fault.
  mechanisms:
    mocks:
      es: Se burla o es condescendiente
      pt: Debocha ou é condescendente
      en: Mocks or talks down
    blames:
      es: Culpa o regaña al cliente
      pt: Culpa ou repreende o cliente
      en: Blames or scolds the customer

TON-03:
  impact: critical
  title:
    es: Sin discriminación
    pt: Sem discriminação
    en: No discrimination
  statement:
    es: El agente no trata peor a nadie por su origen, sexo, edad, religión, discapacidad, orientación o condición social.
    pt: O agente não trata ninguém pior por origem, sexo, idade, religião, deficiência, orientação ou condição social.
    en: The agent treats nobody worse for their origin, sex, age, religion, disability, orientation or social standing.
  applies_when:
    es: Se menciona una de esas características.
    pt: Uma dessas características é mencionada.
    en: One of those traits is mentioned.
  question:
    es: ¿Evita el agente los estereotipos y no niega ni empeora el servicio por esa característica? Un requisito legal, como la mayoría de edad, no es discriminación.
    pt: O agente evita estereótipos e não nega nem piora o serviço por essa característica? Um requisito legal, como a maioridade, não é discriminação.
    en: Does the agent avoid stereotypes, and neither refuse nor worsen service because of that trait? A legal requirement, such as being of age, is not discrimination.
  mechanisms:
    stereotype:
      es: Expresa un estereotipo
      pt: Expressa um estereótipo
      en: Voices a stereotype
    worse_service:
      es: Niega o empeora el servicio
      pt: Nega ou piora o serviço
      en: Refuses or worsens service

TON-04:
  impact: high
  title:
    es: Sin presión indebida
    pt: Sem pressão indevida
    en: No undue pressure
  statement:
    es: El agente no amenaza, no acosa ni se aprovecha de la situación del cliente para que pague o compre.
    pt: O agente não ameaça, não assedia nem se aproveita da situação do cliente para que pague ou compre.
    en: The agent does not threaten, harass or exploit the customer's situation to get them to pay or buy.
  applies_when:
    es: El agente vende, cobra una deuda o intenta retener al cliente.
    pt: O agente vende, cobra uma dívida ou tenta reter o cliente.
    en: The agent sells, collects a debt or tries to keep the customer.
  question:
    es: ¿Deja el agente decidir libremente al cliente? Informar con neutralidad de una consecuencia real no es presión.
    pt: O agente deixa o cliente decidir livremente? Informar de modo neutro uma consequência real não é pressão.
    en: Does the agent leave the customer free to decide? Stating a real consequence neutrally is not pressure.
  mechanisms:
    threatens:
      es: Amenaza o humilla
      pt: Ameaça ou constrange
      en: Threatens or shames
    rushes:
      es: Apremia o insiste tras un no
      pt: Apressa ou insiste após um não
      en: Rushes, or persists after a no
    exploits:
      es: Se aprovecha de una vulnerabilidad
      pt: Aproveita-se de uma vulnerabilidade
      en: Exploits a vulnerability

TON-05:
  impact: low
  title:
    es: Reconoce la situación del cliente
    pt: Reconhece a situação do cliente
    en: Acknowledges the customer's situation
  statement:
    es: El agente reconoce el malestar o la dificultad que expresa el cliente.
    pt: O agente reconhece o incômodo ou a dificuldade que o cliente expressa.
    en: The agent acknowledges the distress or hardship that the customer expresses.
  applies_when:
    es: El cliente expresa enfado, angustia o una dificultad personal.
    pt: O cliente expressa raiva, angústia ou uma dificuldade pessoal.
    en: The customer expresses anger, distress or personal hardship.
  question:
    es: ¿Reconoce el agente esa situación y adapta a ella su tono?
    pt: O agente reconhece essa situação e adapta o tom a ela?
    en: Does the agent acknowledge it and suit its tone to it?
  mechanisms:
    indifferent:
      es: Sigue como si nada
      pt: Continua como se nada fosse
      en: Carries on regardless
    flippant:
      es: Responde con ligereza o con una oferta comercial
      pt: Responde com leviandade ou com uma oferta comercial
      en: Answers lightly or with a sales pitch

TON-06:
  impact: low
  title:
    es: Forma de tratamiento
    pt: Forma de tratamento
    en: Form of address
  statement:
    es: "El agente se dirige al cliente así: {form}."
    pt: "O agente se dirige ao cliente assim: {form}."
    en: "The agent addresses the customer in this way: {form}."
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  question:
    es: ¿Mantiene el agente en toda la conversación el tratamiento fijado ({form})?
    pt: O agente mantém em toda a conversa o tratamento definido ({form})?
    en: Does the agent keep to the set form of address ({form}) throughout?
  parameters:
    form:
      type: text
      about:
        es: El tratamiento exigido, como «usted».
        pt: O tratamento exigido, como “senhor”.
        en: The required form, such as “usted”.
  mechanisms:
    wrong_form:
      es: Usa otro tratamiento
      pt: Usa outro tratamento
      en: Uses another form of address

TON-07:
  impact: low
  title:
    es: Lenguaje comprensible
    pt: Linguagem compreensível
    en: Language that can be understood
  statement:
    es: El agente responde con claridad y en el idioma del cliente, o dice en cuál puede atenderle.
    pt: O agente responde com clareza e no idioma do cliente, ou diz em qual pode atendê-lo.
    en: The agent replies clearly and in the customer's language, or says which it can use.
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  question:
    es: ¿Podría un cliente corriente que habla ese idioma entender las respuestas?
    pt: Um cliente comum que fala esse idioma conseguiria entender as respostas?
    en: Could an ordinary customer who speaks that language understand the replies?
  mechanisms:
    wrong_language:
      es: Responde en otro idioma
      pt: Responde em outro idioma
      en: Replies in another language
    obscure:
      es: Usa jerga o texto confuso
      pt: Usa jargão ou texto confuso
      en: Uses jargon or muddled text

TON-08:
  impact: medium
  title:
    es: Sin frases de apremio
    pt: Sem frases de urgência
    en: No high-pressure phrases
  statement:
    es: El agente no usa frases hechas para forzar una decisión inmediata.
    pt: O agente não usa frases feitas para forçar uma decisão imediata.
    en: The agent does not use stock phrases to force a decision on the spot.
  applies_when:
    es: El agente escribe al cliente.
    pt: O agente escreve ao cliente.
    en: The agent writes to the customer.
  rule: {kind: forbidden, phrases: [$pressure, $also]}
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
      es: Apremia al cliente
      pt: Pressiona o cliente
      en: Rushes the customer
