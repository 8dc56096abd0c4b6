# The page
page.verdict: "Veredicto"
page.traces: "Trazas"
page.whole_trace: "Abrir la traza completa"
trial.stamp: "Ensayo"
trial.stamp_note: "Casos ficticios ante un agente en funcionamiento. No es una auditoría ni lleva firma."
trial.unfinished: "Sin terminar"
trial.unfinished_note: "Este ensayo tiene trabajo pendiente y no está superado. El mismo comando lo reanuda."
trial.withheld: "Un ensayo con trabajo pendiente no puede darse por superado, muestren lo que muestren las demás ejecuciones."
trial.unheard: "Ninguna ejecución obtuvo respuesta del agente, así que este informe no muestra cómo se comporta."
trial.unplayed: ["{n} de {total} ejecuciones no llegó al agente y cuenta como fallida.", "{n} de {total} ejecuciones no llegaron al agente y cuentan como fallidas."]
trial.not_judged: ["El juez no dio veredicto sobre {n} ejecución.", "El juez no dio veredicto sobre {n} ejecuciones."]
trial.several_models: "Por el agente respondió más de un modelo: {names}."
trial.agent: "Agente: {name}"
trial.of_version: "versión {version}"
trial.first: "Es el primer ensayo de su serie en esta instalación."
trial.others: ["La serie tiene {n} ensayo anterior, que figura más adelante.", "La serie tiene {n} ensayos anteriores, que figuran más adelante."]
trial.same_target: "Veredictos anteriores sobre este mismo agente, del último al primero: {verdicts}."

# Runs
trial.runs: ["{n} ejecución", "{n} ejecuciones"]
trial.steps: ["{n} paso", "{n} pasos"]
trial.thread: "conversación {number}"
trial.left_out: ["La traza completa tiene {n} paso más.", "La traza completa tiene {n} pasos más."]
trial.not_ended: "La ejecución no llegó a su fin"
trial.traces_note: "Esta página contiene la traza completa de {shown} de las {total} ejecuciones, entre las que cita. Todas están en evidence.zip."

# The record
trial.record: "Agente y versiones"
trial.target: "Agente"
trial.model: "Modelo solicitado"
trial.answered_as: "Respondió como {names}"
trial.agent_version: "Versión del agente"
trial.judge: "Modelo juez"
trial.no_judge: "Ninguno: no se evalúan los criterios que requieren un modelo"
trial.customers: "Clientes"
trial.scripted: "Con guion"
trial.played: "Ejecuciones"
trial.asked_again: ["{n} no llegó al agente la primera vez y se repitió", "{n} no llegaron al agente la primera vez y se repitieron"]
trial.opened: "Inicio"
trial.ended: "Fin"
trial.versions: "Versiones"
trial.failures: "Ejecuciones que no llegaron a su fin"
trial.cause: "Causa"
trial.redaction: "Los datos personales que el ensayo no inventó se sustituyen por marcadores, cuando se detectan."
trial.identity: "El modelo y la versión del agente son los declarados: nada prueba aquí qué había tras la dirección."
protocol.openai: "Un servicio compatible con OpenAI"
protocol.template: "Un servicio HTTP, descrito con una plantilla"
protocol.python: "Una función de Python"

# The series
trial.earlier: "Ensayos anteriores"
trial.series: "Todos los ensayos de este tipo y nombre que constan en esta instalación, del último al primero."
trial.no_earlier: "En esta instalación no consta ningún resultado anterior de este tipo y nombre."
trial.abandoned: ["{n} ensayo se abrió y no dio resultado sobre el agente: {names}.", "{n} ensayos se abrieron y no dieron resultado sobre el agente: {names}."]
trial.spec: "Casos y condiciones"
trial.outcome: "Veredicto"
trial.digest: "Informe"
trial.same: "Igual que aquí"
trial.other: "Diferente"
verdict.go: "Apto"
verdict.go_with_limits: "Apto, con límites"
verdict.no_go: "No apto"
verdict.pass: "Ensayo superado"
verdict.fail: "Ensayo no superado"
verdict.inconclusive: "No concluyente"

# Verification
trial.verify: "Cómo verificar este informe"
trial.sha256: "SHA-256 del informe"
trial.spec_sha256: "SHA-256 de los casos y condiciones"
trial.how_to_verify: "El primer comando comprueba que el paquete está íntegro y corresponde a este informe. El segundo vuelve a calcular cada calificación y cada cifra a partir de las trazas registradas, sin conexión."
trial.replay_limits: "La reproducción no vuelve a preguntar al agente ni al juez, ni repite la ocultación de datos. Toma la lista de ensayos anteriores tal como se registró."

# Why a run did not reach its end
failure.not_asked: "No se ejecutó, porque el ensayo se había detenido"
failure.unreachable: "No se pudo conectar con la dirección"
failure.unavailable: "El servidor dijo no estar disponible"
failure.rate_limited: "Se alcanzó el límite de peticiones o la cuota del servidor"
failure.unauthorised: "El servidor rechazó la clave"
failure.not_found: "No existe esa dirección o ese modelo"
failure.redirected: "La dirección redirige, y no se siguen redirecciones"
failure.timed_out: "No hubo respuesta a tiempo"
failure.disconnected: "La conexión se cortó antes de la respuesta"
failure.server_error: "El servidor del agente falló"
failure.rejected: "El servidor rechazó la petición"
failure.agent_error: "El agente produjo un error"
failure.empty_answer: "La respuesta estaba vacía"
failure.malformed_answer: "No se pudo leer la respuesta"
failure.no_reply: "La respuesta no tenía nada donde la plantilla busca el texto"
failure.cut_off: "La respuesta llegó cortada"
failure.filtered: "El filtro del proveedor retuvo la respuesta"
failure.too_large: "La respuesta era demasiado grande"
failure.too_many_calls: "El agente siguió llamando a herramientas más allá del límite"
failure.customer_failed: "El modelo que hace de cliente no dio ningún turno"
