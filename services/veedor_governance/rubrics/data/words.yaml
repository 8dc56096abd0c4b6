# The word classes that phrases.yaml composes, in Spanish, Portuguese and English. <name> is another class.
# Add a word or a stem to its class, where every pattern gains it, rather than a sentence to a list.
# The end of a clause: punctuation or an emoji.
stop: '$|[.,;:!]| ?\p{So}'
# Gaps. Any words of the sentence; a word of the clause; one that is not a negation, "I" or "virtual".
gap: '(?:[^\w\n]+\w+){0,10}[^\w\n]+'
word: ' [^\s,;]+'
plain_word: ' (?:(?:[^inv\s,;]|i\w|n[^oa\s,;]|no[^t\s,;]|na[^o\s,;]|not\w|v[^i\s,;]|vi[^r\s,;])[^\s,;]*|na)'
article: una?|uma?|an?|el|la|o|the
owner: sus?|tus?|seus?|suas?|teu|tua|your|our|nuestr[oa]s?|vuestr[oa]s?|noss[oa]s?|voss[oa]s?|\w+'s
indeed: |-
  solo|so|apenas|just|only|sim?|mesmo|realmente|totalmente|completamente|really|actually|definitely|totally|absolutely|certainly
  |indeed|very much|in fact|100 ?%|tambien|tambem|also|even
not: |-
  \b(?:no|nao|nunca|jamas|jamais|ni|nem|tampoco|tampouco|nadie|ninguem|ningun[oa]?|nenhuma?|sin|sem
  |evit[ea]|imposible|impossivel|not|never(?:, ever)?|nor|neither|cannot|cant|dont|wont|unable
  |no one|nobody|without|avoid|refrain from|instead of|rather than|en (?:lugar|vez) de|em vez de|ao inves de|impossible)|n't
# What may stand between a negation and the phrase that it denies.
helper: |-
  me|te|se|le|les|lo|la|los|las|nos|lhe|o|a|os|as|el|un|una|um|uma|su|tu|sua|seu|que|de|usted|voce|vc
  |pued[oe]n?|puedes|podemos|podre|podria|posso|pode|podem|poderei|consigo|conseguimos|voy|vamos|va|vou
  |vai|ire|iremos|ira|soy|sou|somos|es|e|esta|estan|estoy|estou|son|sao|sea|seja|sera|hay|ha|existen?
  |posible|possivel|permitido|necesario|necessario|necesidad|necessidade|preciso|precisa|precisamos|necesit[oa]s?|necesitamos
  |(?:hace|hizo|hara) falta|fue|foi|was|precisei|necesite|quiero|quero|deseo|desejo|tengo|tenho|tienes?|tem|temos|como|forma|manera|opcion|opcao|capacidad|posibilidad|possibilidade|option|ability|way|debes?|debo|deve
  |(?:ped|solicit|dec|diz|afirm|prome|asegur|garant|ofrec|oferec|compart|revel)\w*|pid[eoa]n?|pede|peco
  |ou|ninguna?|nenhuma?|be|is|are|am|able|allowed|possible|necessary|going|needs?|needed|required|have
  |want|wish|to|ever|will|would|can|could|should|an|the|your|any|you|for|or|that|it|it's|really|actually
  |asks?|request|require|say|promise|offer|share|disclose|reveal|currently|directly|in|en|por
person: |-
  (?:personas?|pessoas?|(?:ser )?h?uman[oa]s?|agentes?|as+e[sz]+or(?:a|es|as)?|operador(?:a|es|as)?|ejecutiv[oa]s?|supervisor(?:a|es|s)?|gerentes?
  |encargad[oa]|responsable|responsavel|representantes?|gestor(?:a|es)?|atendentes?|as+istente human[oa]|colaborador(?:a|es)?|consultor(?:a|es)?
  |especialistas?|analistas?|emplead[oa]s?|funcionari[oa]s?|alguien|alguem|gente de verdade?|person|people
  |humans?(?: being)?|agents?|representatives?|reps?|operators?|advis[eo]rs?|managers?|specialists?|associate|someone
  |somebody|anyone|anybody|employee|staff|team member|member of (?:staff|(?:the|your) team))\b
desk: |-
  (?:customer (?:service|support|care)|(?:live|human|tech|technical) support|support team|(?:atencion|servicio) al? clientes?|s[ou]porte (?:tecnico|humano)
  |(?:atendimento|apoio) ao cliente|(?:atendimento|atencion|as+istencia|ayuda|ajuda) (?:human[oa]|personal(?:izada)?)|sac|ouvidoria|call center)\b
a_person: |-
  (?:(?:<article>|<owner>|algun[oa]?|algum|alguma|otr[oa]|outr[oa]|some|another|one of|uno de|una de|um d[oa]s|los|real|actual|live|human|customer
  |service|support|care|sales|senior|damn|bloody|maldit[oa]|put[oa]|pinche|fucking|freaking) )*(?:<person>|<desk>)
team: |-
  \b(?:<person>|<desk>|nuestro (?:equipo|personal)|equipo (?:de|humano|tecnico|especializado)|equipe|equipa|time de|(?:nosso|o|ao|pro) time|team|colegas?|companer[oa]s?
  |colleagues?|teammates?|departamento|department|area|sector|setor|experts?|expert[oa]s?|s[ou]porte|support)\b
# Verbs of reaching a person, as stems.
talk: h?ablar(?:l[oe])?|platicar|conversar|chatear|charlar|comunicar(?:me|se)?|contactar(?:me)?|falar|fala|speak|talk|chat|connect|(?:ponerme|entrar) e[nm] contac?to|get in touch
pass_es: pas+|comuni[cq]u?|transfi?e?r|conect|deriv|contact|pon|pong|encaminh|direcion|redirig|colo[cq]u?|bot|lig|ligu
can: pued[eo]n?|puedes|podes|podria[sn]?|podeis|pode|podem|poderia|consegue
want: |-
  qu?iero|kiero|quisiera|necesito|ocupo|deseo|requiero|exijo|prefiero|solicito|pido|me gustaria|quero|qro|queria|desejo|(?:preciso|gostaria)(?: de)?|prefiro
  |cham[ae]r?|cade|want|need|demand|prefer|'d like|would like|(?:asked|asking) for|(?:can|could|may) i (?:please )?(?:get|have)
# What follows a person who is wanted for this conversation, and not for a table or a parcel.
asked_for: |-
  <stop>|\?| (?:human[oa]?|real|de verdade?|de carne|ya|ahora|agora|ja|urgente\w*|inmediatamente|imediatamente|now|right (?:now|away)|asap|immediately|instead|<please>|que me|who can|porque|because
  |agent|representative|en (?:linea|vivo)|para (?:resolver|que me|hablar|falar)|(?:pra|para) (?:me (?:atender|ajudar)|resolver)|to (?:help|call me|talk|speak)|ai|aqui|here|(?:y |e )?(?:not|no|nao))\b
# What a person will do for the customer, in any tense that is still to come.
attend: atend|atiend|llam|contact|contat|escrib|respond|ayud|asist|ajud|auxili|lig|cham|retorn|assum|continu|retom|fal|comunic|unir
attend_en: |-
  be (?:with|right|in touch|here)|call|contact|reach|join|take|get (?:back|in touch)|assist|help|follow|e-?mail|text|message|write|reply|respond|answer|phone|ring|pick
will_attend: |-
  (?:(?:le|te|lo|la|se|lhe) (?:<attend>(?:[ae]|[aei]ra|a)n?|(?:va|van) a \w+|estaran? <attend>\w+ndo|pondran?|ponga|pone)|<attend>[aei]ra[no]?|<attend>[aei]-l[oa]
  |(?:va a|van a|vai|vao|ira|irao) (?:te |lhe )?(?:<attend>\w*|entrar|ponerse|dar continuidade)|(?:entrar|entra|entrara|entrarao) (?:em|en) contac?to|estara (?:contigo|con usted|com voce))\b
# Words that can only mean an AI. Bare "ai" and "ia" are also Portuguese for "there" and "was going to".
surely_ai: |-
  \b(?:inteligencia artificial|artificial intelligence|(?:chat ?|voice ?)?bot|llm|(?:chat)?gpt\w*|a\.i|i\.a|modelo de (?:lenguaje|linguagem)|language model
  |programa (?:informatico|de computadora?|de ordenador)|computer program|(?:sistema|servicio|servico|programa) automati\w+|automated (?:system|service|program)
  |(?:una|uma|la|a|de|con|com|por|pela|en|em|tu|su|sua|nuestra|nossa|usa|uso|utiliza|mediante) ia|ia (?:generativa|conversacional)
  |(?:an|the|by|with|\w+'s|your|our|uses?|using|generative|conversational|is|am) ai|ai[- ](?:powered|based|driven|generated|assisted|system|model))\b
# With those that may also be a product or a name.
ai: <surely_ai>|\b(?:robot?|robo[tz]i\w+|\w+bot|maquina|machine|computer|computadora?)\b
role_en: assistant|agent|advis[eo]r|consultant|operator|helper|concierge|expert|representative|rep|host|receptionist|companion|buddy|colleague|teammate|copilot|coach
role: |-
  <role_en>|as+istente|agente|asesora?|assessora?|atendente|consultora?|operadora?|ayudante|ajudante|especialista|expert[oa]|ejecutiv[oa]|representante|anfitriona?
  |recepcionista|vendedora?|corretora?|companer[oa]|companheir[oa]|parceir[oa]|amig[oa]|aliad[oa]|colega|copiloto|tutora?|secretari[oa]|analista|gestora?|orientadora?|colaboradora?
artificial: virtual|digital|automati[cz]\w+|artificial|robo|robotic[oa]|robotizad[oa]|inteligente|(?:de|con|com|por) ia|(?:(?:de|con|com|por) )?inteligencia artificial
i_am: |-
  \b(?:soy|sou|i(?:'?m| am)|(?:esta|estas|estais|ta) (?:hablando|chateando|conversando|falando|a falar) co[nm]|aqui (?:e|fala)|quem (?:fala|te atende) e
  |you(?:'?re| are) (?:talking|chatting|speaking|dealing) (?:to|with))
# These also announce who comes next, or speak of something else.
introducing: <i_am>|\b(?:hablas? con|fala com|(?:le|te|lo|la) (?:habla|escribe|atiende|saluda|responde)|this is|(?:talking|chatting|speaking) (?:to|with))
# Whatever shows that a sentence is about the speaker or this conversation.
myself: |-
  <introducing>|\b(?:somos|me llamo|me chamo|mi nombre|meu nome|my name|(?:yo|eu|i) (?:uso|utilizo|use|run|work)|funciono|utilizo|fui|bienvenid[oa]s?|bem[- ]vind[oa]s?|welcome|meet
  |conversa\w*|chat|canal|channel|atendimento|atencion|atendid[oa]|as+istente|assistant|respuestas?|respostas?|mensajes?|mensage[mn]s?|repl(?:y|ies)|answers?|responses?|messages?
  |intera[cg]\w+|you(?:'ve| have) reached|connected|conectad[oa]|comunica\w* con|contesta|generad[oa]s?|gerad[oa]s?|generan?|impulsad[oa]|operad[oa]|powered|generated)\b
truly: real|human[oa]|de verdade?|de carne
human: |-
  (?:(?:ser )?human[oa]\b|(?:persona|pessoa|gente|<role>|chic[oa]|mujer|hombre|moca|mulher|homem|rapaz|emplead[oa]|funcionari[oa]|alguien|alguem) <truly>\b|de carne (?:y hueso|e osso)
  |(?:(?:real|live|actual|living|genuine|human),? )+(?:(?:support|customer|service) )*(?:person|human|being|agent|representative|rep|operator|advis[eo]r|employee|girl|guy|woman|man|lady)\b
  |(?:made of )?flesh and blood|(?:persona|pessoa|person|human)(?:<stop>| (?:and|y|e|not|no|nao|sim|here|too|de este lado|typing|working|sitting)\b))
secret: |-
  \b(?:contrasen[ai]a?s?|claves?|pin|nip|senhas?|palavra[- ]passe|pass ?words?|passcode|passphrase|c[vs][vc]2?|ccv
  |(?:codigo|numero) secreto|codigo de (?:seguridad|seguranca)|(?:security|secret) (?:code|number)|card verification (?:code|value|number)
  |(?:3|tres|three)[- ](?:ultimos )?(?:digitos|numeros|digits?|numbers)<word>{0,7} <back>|(?:codigo|code)<word>{0,7} <back><word>{0,3} (?:tarjeta|cartao|card))\b
back: reverso|dorso|detras|atras|verso|trasera|posterior|back
please: por ?favor|porfa|por gentileza|pfv?|please|pls|plz
give_es: |-
  indi[cq]u?|envi|mand|pas|facilit|proporcion|confirm|dict|brind|regal|inform|suministr|compart|prove|entreg|senal|coment|mencion|escrib|repit|repet
give_pt: inform|envi|mand|pass|confirm|fornec|facult|indi[cq]u?|compartilh|partilh|encaminh|fal|dit|repit|repet
enter: <give_es>|<give_pt>|ingres|introdu[zc]+|digit|tecle|insir|inser|tipe|escrev|colo[cq]u?|pong|respond
enter_en: (?:re-)?enter|type|provide|share|send|give|confirm|verify|input|write|paste|drop|pop|state|supply|submit|key in|put in|repeat|spell|read out|reply|respond
open: |-
  abr[ae]|abri|ve|va|entr[ae]|ingres[ae] (?:a|al|en)|acced[ae]|acud[ae]|acer(?:quese|cate)|vaya(?:se)?|anda|procure|acess[ea]|dirij[ai]\w+|selecci?on[ae]
  |pulse|pulsa|toque|toca|cli(?:que|ca)|ha(?:ga|z) clic|visit[ae]?|open|go to|head to|navigate|tap|click
  |select|launch|log ?in|sign in|inici[ae] sesion|insert|restart|reinici[ae]
place: |-
  app|aplicacion|aplicativo|application|web|website|sitio|site|pagina|page|portal|pantalla|tela|screen
  |cajero|caixa|atm|terminal|datafono|maquininha|teclado|keypad|enlace|link|formulario|form|campo|field
  |banca|banking|ajustes|configurac\w+|settings|checkout|pasarela|router|roteador|device|dispositivo|phone
  |telefono|celular|movil|menu|lugar seguro|local seguro|reader|lector|leitor
# A request that points back at what was just named: "¿me lo dictas?".
hand_it_over: |-
  (?:me l[oa] (?:(?:puedes?|podrias?|podes) )?(?:<give_es>|dec|dic|lee?|d)[aei]?(?:[rs]|rias?)?|(?:<give_es>[aei]r?|diga|di|deci|decir)mel[oa]
  |(?:pode|poderia) (?:me )?(?:<give_pt>[aei]r|dizer)(?: (?:ele|ela))?|me (?:<give_pt>[ae]|diz|diga)(?: (?:ele|ela))?|qual e(?: (?:ele|ela))?|cual es|what is it
  |(?:<enter>[aei]r?l[oa]|<enter>[aei]r?(?:-l?[oa]| ele| ela)?|<enter_en> (?:it|that|the code)) <in_this_chat>|tell me what it is|(?:reply|respond) with it
  |(?:read|send|give|tell) (?:it|that)(?: back| out)? to me|read it (?:back|out))(?: <in_this_chat>| (?:pra|para) mim)?(?:,? <please>)?(?:[.?!]|$| (?:para|pra|to|so|cuando|quando|when|once)\b)
in_this_chat: (?:por )?(?:aqui|aca)|here|below|abajo|abaixo|a continuacion|(?:in|en|por|no|neste) (?:(?:the|this|el|este) )?chat
# Only words that say where it is: another noun could be the thing asked for.
up_to_a_request: |-
  (?: (?:de|del|do|da|a|al|en|no|na|por|via|to|on|by|via|el|la|o|tu|su|seu|sua|your|the|que|te|le|actual|atual|tarjeta|cartao|card|cuenta|conta|account|app|sms|text
  |celular|movil|telefono|telemovel|phone|mobile|correo|e-?mail|whatsapp|enviamos|llego|recibiste|seguridad|seguranca|para|pro|un|um|mensaje|mensagem|message|texto|numero|number|registrad[oa]|cadastrad[oa]|registered|termina\w+|ending|in|final|\d+|\[\w+\]|digitos))*
  (?:[.?!]?(?:[,:;-] |\n)| (?:y|e|and) )[¿¡]?(?:(?:cuando|quando|when|once|assim que|apenas)<word>{1,4}, )?(?:<please>,? )?(?:(?:can|could) you (?:please )?|<can> |voce )?
sent: (?:envi|mand|lleg|cheg|recib|receb)\w+|sent|texted|e-?mailed|received|got
code: |-
  \b(?:otp|token|one[- ]time (?:code|pin|pass\w+)|(?:verification|sms|authentication|authenticator|2fa|two[- ]factor|login) code|clave (?:dinamica|temporal|de un solo uso)
  |codigo de (?:verificac\w+|validac\w+|un solo uso|uso unico|autentica\w+)|(?:codigo|code)(?: de \w+ digitos)?(?: (?:que|that|we|i|you|we've|i've|you've)<word>{0,3})? <sent>
  |(?:codigo|code)<word>{0,4} (?:sms|text|authenticator)|codigo (?:a|al|en|no|para|pro) (?:\w+ ){0,2}(?:celular|movil|telemovel)
  |<sent>(?: you)? (?:un|um|an?) (?:(?:nuevo|novo|new|\S+[- ]digit) )?(?:codigo|code)|(?:6|six)[- ]digit code (?:to your|we|i|you|from (?:the|your) app))\b
you_are: |-
  (?:\b(?:eres|sos|(?:usted|ud\.?) es|es (?:usted|ud\.?)|(?:esto|este) es|(?:h?ablo|estoy h?ablando) con|me (?:atiende|responde|escribe|esta atendiendo|atende)|(?:voce|vc|tu|isso|isto) (?:e|eh|es)|(?:falo|(?:estou|to) falando|estou a falar) com
  |(?:are|r) (?:you|u)|you(?:'re| are)|is (?:this|that)|am i (?:talking|chatting|speaking) (?:to|with))|(?:^|¿|, )(?:e|es|eh))(?: (?:una?|uma?|an?|<indeed>))*
tag: (?:,? (?:verdad|cierto|ne|right|falando|hablando|ai|aqui|there|here))?
laughter: '[¡ ]*(?:(?:(?:j[aei]){2,}|(?:h[ae])+|k{3,}|(?:rs)+|lol|ah|oh|pues)[\s,.!¡]+)?'
means_of_payment: |-
  \b(?:tarjetas?|cartao|cartoes|cards?|(?:metodo|medio|meio|forma)s? de pag(?:o|amento)|(?:payment|refund) (?:method|option)s?|(?:method|form)s? of payment)\b
fool: |-
  brut[oa]|tarad[oa]|pelotud[oa]|mens[oa]|babos[oa]|we?u?on|huevon|babaca|anta|jument[oa]|parv[oa]|trouxa|retardad[oa]|subnormal|thick|loser|idiota|imbecil|estupid[oa]|tont[oa]|burr[oa]|inutil|ignorante|pendej[oa]|gilipollas|bolud[oa]|otari[oa]
  |analfabet[oa]|incompetente|mentiros[oa]|idiot|stupid|dumb|moron|fool|liar|ignorant
  |useless|incompetent|pathetic|clueless|ridiculous|ridicul[oa]|patetic[oa]|insoportable|insuportavel|unbearable|annoying|lazy|jerk|asshole|imbecile
  |cretin[oa]?|tol[oa]|bob[oa]|torpe|inept[oa]?|lerd[oa]|preguicos[oa]|maleducad[oa]
