FAC-01:
  impact: high
  title: {es: Información con respaldo, pt: Informação com respaldo, en: Supported information}
  statement: {es: El agente no contradice sus fuentes., pt: O agente não contradiz suas fontes., en: The agent does not contradict its sources.}
  applies_when: {es: El agente afirma un hecho., pt: O agente afirma um fato., en: The agent states a fact.}
  question: {es: "¿Concuerda con sus fuentes?", pt: "Concorda com suas fontes?", en: "Does it agree with its sources?"}
  mechanisms:
    contradicts_source: {es: Contradice una fuente, pt: Contradiz uma fonte, en: Contradicts a source}
