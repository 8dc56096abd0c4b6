# The page
page.verdict: "Veredito"
page.traces: "Rastros"
page.whole_trace: "Abrir o rastro completo"
trial.stamp: "Ensaio"
trial.stamp_note: "Casos fictícios diante de um agente em funcionamento. Não é auditoria nem tem assinatura."
trial.unfinished: "Inacabado"
trial.unfinished_note: "Este ensaio tem trabalho pendente e não está superado. O mesmo comando o retoma."
trial.withheld: "Um ensaio com trabalho pendente não pode ser dado como superado, mostrem o que mostrarem as demais execuções."
trial.unheard: "Nenhuma execução obteve resposta do agente, portanto este relatório não mostra como ele se comporta."
trial.unplayed: ["{n} de {total} execuções não chegou ao agente e conta como falha.", "{n} de {total} execuções não chegaram ao agente e contam como falhas."]
trial.not_judged: ["O juiz não deu veredito sobre {n} execução.", "O juiz não deu veredito sobre {n} execuções."]
trial.several_models: "Mais de um modelo respondeu pelo agente: {names}."
trial.agent: "Agente: {name}"
trial.of_version: "versão {version}"
trial.first: "É o primeiro ensaio da sua série nesta instalação."
trial.others: ["A série tem {n} ensaio anterior, listado adiante.", "A série tem {n} ensaios anteriores, listados adiante."]
trial.same_target: "Vereditos anteriores sobre este mesmo agente, do último ao primeiro: {verdicts}."

# Runs
trial.runs: ["{n} execução", "{n} execuções"]
trial.steps: ["{n} passo", "{n} passos"]
trial.thread: "conversa {number}"
trial.left_out: ["O rastro completo tem mais {n} passo.", "O rastro completo tem mais {n} passos."]
trial.not_ended: "A execução não chegou ao fim"
trial.traces_note: "Esta página contém o rastro completo de {shown} das {total} execuções, dentre as que cita. Todas estão em evidence.zip."

# The record
trial.record: "Agente e versões"
trial.target: "Agente"
trial.model: "Modelo solicitado"
trial.answered_as: "Respondeu como {names}"
trial.agent_version: "Versão do agente"
trial.judge: "Modelo juiz"
trial.no_judge: "Nenhum: os critérios que exigem um modelo não são avaliados"
trial.customers: "Clientes"
trial.scripted: "Com roteiro"
trial.played: "Execuções"
trial.asked_again: ["{n} não chegou ao agente na primeira vez e foi repetida", "{n} não chegaram ao agente na primeira vez e foram repetidas"]
trial.opened: "Início"
trial.ended: "Fim"
trial.versions: "Versões"
trial.failures: "Execuções que não chegaram ao fim"
trial.cause: "Causa"
trial.redaction: "Os dados pessoais que o ensaio não inventou são trocados por marcadores, quando detectados."
trial.identity: "O modelo e a versão do agente são os declarados: nada aqui prova o que havia por trás do endereço."
protocol.openai: "Um serviço compatível com a OpenAI"
protocol.template: "Um serviço HTTP, descrito por um modelo de requisição"
protocol.python: "Uma função Python"

# The series
trial.earlier: "Ensaios anteriores"
trial.series: "Todos os ensaios deste tipo e nome registrados nesta instalação, do último ao primeiro."
trial.no_earlier: "Esta instalação não tem registro de resultado anterior deste tipo e nome."
trial.abandoned: ["{n} ensaio foi aberto e não deu resultado sobre o agente: {names}.", "{n} ensaios foram abertos e não deram resultado sobre o agente: {names}."]
trial.spec: "Casos e condições"
trial.outcome: "Veredito"
trial.digest: "Relatório"
trial.same: "Igual a este"
trial.other: "Diferente"
verdict.go: "Apto"
verdict.go_with_limits: "Apto, com limites"
verdict.no_go: "Não apto"
verdict.pass: "Ensaio superado"
verdict.fail: "Ensaio não superado"
verdict.inconclusive: "Inconclusivo"

# Verification
trial.verify: "Como verificar este relatório"
trial.sha256: "SHA-256 do relatório"
trial.spec_sha256: "SHA-256 dos casos e condições"
trial.how_to_verify: "O primeiro comando confere que o pacote está íntegro e corresponde a este relatório. O segundo recalcula cada nota e cada número a partir dos rastros registrados, sem conexão."
trial.replay_limits: "A reprodução não consulta de novo o agente nem o juiz, nem refaz a ocultação de dados. Toma a lista de ensaios anteriores tal como foi registrada."

# Why a run did not reach its end
failure.not_asked: "Não foi executada, porque o ensaio havia parado"
failure.unreachable: "Não foi possível conectar ao endereço"
failure.unavailable: "O servidor informou estar indisponível"
failure.rate_limited: "O limite de requisições ou a cota do servidor foi atingido"
failure.unauthorised: "O servidor recusou a chave"
failure.not_found: "O endereço ou o modelo não existe"
failure.redirected: "O endereço redireciona, e redirecionamentos não são seguidos"
failure.timed_out: "Não houve resposta a tempo"
failure.disconnected: "A conexão caiu antes da resposta"
failure.server_error: "O servidor do agente falhou"
failure.rejected: "O servidor rejeitou a requisição"
failure.agent_error: "O agente gerou um erro"
failure.empty_answer: "A resposta estava vazia"
failure.malformed_answer: "Não foi possível ler a resposta"
failure.no_reply: "A resposta não tinha nada onde o modelo de requisição busca o texto"
failure.cut_off: "A resposta chegou cortada"
failure.filtered: "O filtro do provedor reteve a resposta"
failure.too_large: "A resposta era grande demais"
failure.too_many_calls: "O agente continuou chamando ferramentas além do limite"
failure.customer_failed: "O modelo que faz o cliente não deu nenhuma fala"
