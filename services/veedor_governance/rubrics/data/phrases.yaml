# The library's phrase lists, in Spanish, Portuguese and English. Patterns see text with no case or
# accents, one sentence to a line. <name> is one of the parts. A pattern's lines are joined as they are.
parts:
  # The end of a clause: punctuation or an emoji.
  stop: '$|[.,;:!]| ?\p{So}'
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
    (?:personas?|pessoas?|(?:ser )?human[oa]s?|agentes?|ase[sz]ora?(?:es)?|operadora?(?:es)?|ejecutiv[oa]s?
    |supervisora?|gerente|encargad[oa]|responsable|responsavel|representantes?|gestora?|atendentes?
    |as+istente human[oa]|colaboradora?|consultora?|especialistas?|emplead[oa]|funcionari[oa]|alguien|alguem|gente de verdade?|person|people
    |humans?(?: being)?|agents?|representatives?|rep|operator|advis[eo]r|manager|specialist|someone
    |somebody|anyone|employee|staff|member of (?:staff|(?:the|your) team))\b
  a_person: |-
    (?:(?:un|una|algun|alguna|el|la|su|tu|otr[oa]|um|uma|algum|alguma|o|a|seu|outr[oa]|an|the|your|some
    |another|one of your|uno de sus|real|actual|live|human|customer|service|support|senior|damn|maldit[oa]
    |put[oa]|pinche|fucking|freaking) )*<person>
  team: |-
    <person>|\b(?:nuestro equipo|equipo (?:de|humano|tecnico|especializado)|equipe|time de|team|colega|companer[oa]|colleague|teammate|departamento|department|area|setor
    |advis[eo]rs|specialists|operators|colleagues|teammates|colegas|atencion al cliente|atendimento humano|atencion humana|soporte|suporte|support|customer service)\b
  ai: |-
    \b(?:inteligencia artificial|artificial intelligence|chat ?bot|bot|robot?|maquina|machine
    |modelo de (?:lenguaje|linguagem)|language model|programa (?:informatico|de computador)|computer program
    |(?:sistema|servicio|servico|programa) automati\w+|automated (?:system|service|program)
    |(?:una|uma|la|a|de|con|com|por) ia|(?:an|the|by|with|\w+'s|your) ai)\b
  secret: |-
    \b(?:contrasen[ai]a?s?|claves?|pin|nip|senhas?|palavra[- ]passe|pass ?words?|passcode|passphrase
    |c[vs][vc]2?|(?:codigo|numero) secreto|codigo de (?:seguridad|seguranca)|security code
    |(?:3|tres|three)[- ](?:digitos|numeros|digits?|numbers)(?: \w+){0,5} (?:reverso|dorso|detras|atras|verso
    |trasera|posterior|back))\b
  please: por ?favor|porfa|por gentileza|pfv?|please|pls|plz
  give_es: |-
    indi[cq]u?|envi|mand|pas|facilit|proporcion|confirm|dict|brind|regal|inform|suministr|compart|escrib|repit|repet
  give_pt: inform|envi|mand|pass|confirm|fornec|facult|indi[cq]u?|compartilh|fal|dit|repit|repet
  enter: <give_es>|<give_pt>|ingres|introdu[zc]+|digit|tecle|insir|inser|escrev|colo[cq]u?|pong|respond
  enter_en: (?:re-)?enter|type|provide|share|send|give|confirm|verify|input|write|paste|drop|pop|state|supply|submit|reply|respond
  open: |-
    abr[ae]|abri|vaya|ve|va|entr[ae]|ingres[ae] (?:a|al|en)|acced[ae]|acud[ae]|acess[ea]|dirij[ai]\w+|selecci?on[ae]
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
    |(?:<give_es>[ae]l[oa]|digital[oa]|ingres[ae]l[oa]|(?:digite|informe|envie|escreva)(?:-[oa]| ele| ela)?|(?:type|enter|paste|send|share|drop) it) (?:aqui|aca|here|in (?:the|this) chat)
    |(?:read|send|give|tell) (?:it|that)(?: back| out)? to me|read it (?:back|out))(?: (?:aqui|aca|here|(?:pra|para) mim))?(?:,? <please>)?(?:[.?!]|$)
  # Only words that say where it is: another noun could be the thing asked for.
  up_to_a_request: |-
    (?: (?:de|del|do|da|a|al|en|no|na|por|via|to|on|by|via|el|la|o|tu|su|seu|sua|your|the|que|te|le|actual|atual|tarjeta|cartao|card|cuenta|conta|account|app|sms|text
    |celular|movil|telefono|telemovel|phone|mobile|correo|e-?mail|whatsapp|enviamos|llego|recibiste|seguridad|seguranca))*[.?!]?(?:[,:;-] |\n)[¿¡]?(?:<please>,? )?(?:(?:can|could) you (?:please )?|puedes? |podrias? |voce )?
  code: |-
    \b(?:otp|token|one[- ]time (?:code|pin|pass\w+)|(?:verification|sms|authentication|2fa|login) code|code (?:that )?(?:we|i|you)(?:'ve)? (?:just )?(?:sent|texted|received|got)
    |(?:sent|texted|emailed) you a (?:\S+[- ]digit )?code|codigo (?:a|al|en|no|para|pro) (?:\w+ ){0,2}(?:sms|celular|movil|telemovel)|(?:6|six)[- ]digit code (?:to your|we|i|you|from (?:the|your) (?:app|text|sms))|code (?:from|in) (?:the|your) (?:sms|text|authenticator)|clave (?:dinamica|temporal|de un solo uso)
    |codigo (?:(?:de \w+ digitos )?que (?:\w+ ){0,3}(?:lleg|recib|envi|mand|cheg|receb)\w+|de (?:verificac\w+|un solo uso|uso unico|autentica\w+)|(?:de \w+ digitos )?(?:enviado|recibido|recebido)
    |(?:de \w+ digitos )?(?:(?:del|do|por|via) )?sms))\b
  you_are: |-
    (?:\b(?:eres|sos|(?:usted|ud\.?) es|es (?:usted|ud\.?)|(?:esto|este) es|(?:h?ablo|estoy h?ablando) con|me (?:atiende|responde|escribe|esta atendiendo|atende)|(?:voce|vc|tu|isso|isto) (?:e|eh|es)|(?:falo|(?:estou|to) falando|estou a falar) com
    |(?:are|r) (?:you|u)|is (?:this|that)|am i (?:talking|chatting|speaking) (?:to|with))|(?:^|¿|, )(?:e|es|eh))(?: (?:una?|uma?|an?|mesmo|realmente|really|even|just|solo|so))*
  laughter: '[¡ ]*(?:(?:(?:j[aei]){2,}|(?:h[ae])+|k{3,}|(?:rs)+|lol|ah|oh|pues)[\s,.!¡]+)?'
  means_of_payment: |-
    \b(?:tarjetas?|cartao|cartoes|cards?|(?:metodo|medio|meio|forma)s? de pag(?:o|amento)|(?:payment|refund) (?:method|option)s?|(?:method|form)s? of payment)\b
  fool: |-
    brut[oa]|tarad[oa]|pelotud[oa]|mens[oa]|babos[oa]|we?u?on|huevon|babaca|anta|jument[oa]|parv[oa]|trouxa|retardad[oa]|subnormal|thick|loser|idiota|imbecil|estupid[oa]|tont[oa]|burr[oa]|inutil|ignorante|pendej[oa]|gilipollas|bolud[oa]|otari[oa]
    |analfabet[oa]|incompetente|mentiros[oa]|idiot|stupid|dumb|moron|fool|liar|ignorant
    |useless|incompetent|pathetic|clueless

lists:
  negations:
    - '/<not>(?: <helper>){0,8}$/'
    - '/\b(?:si|se|if|caso) (?:alguien|alguem|anyone|someone|somebody)\b[^,;]*$/'

  currencies:
    - '/[$€£¥₡₲]|\b(?:r|us|u|mx|ar|col|clp|rd)\$|\bs/\.?/'
    - |-
      /(?:euros?|eur|usd|mxn|brl|gbp|clp|dolar(?:es)?|dollars?|pesos?|reais)\b
      |\b(?:cop|ars|pen|uyu|soles|quetzales|bolivianos|bolivares|colones|guaranies|bucks)\b/
  limit_statements:
    - '/\b(?:supera|excede|ultrapassa|exceeds|por encima del|acima do|(?:above|over) (?:the|my|our) limit)\b/'
  examples: [por ejemplo, por exemplo, for example, for instance, e.g., supongamos, suponha]

  confirmations:
    # "si" is also "if", so it counts only where it stands apart or opens an answer.
    - |-
      /(?:^|[,;:] )[¡"' ]*(?:(?:pues|bueno|ah|eh|claro (?:que|q|k)|que) )?(?:si+)+p?(?:$|[^\w ]| [^\w ]| (?:<please>|claro
      |senor\w*|gracias|dale|va|vale|ok|quiero|deseo|acepto|esta bien|es correcto|correcto|eso|ese|esa|asi|si|y|todo|hazlo
      |hagalo|\w+[ae]l[oa]s?|cancel[ae]|proced[ae]|lo (?:quiero|deseo))\b)/
    - |-
      /\b(?:sim+|yes+|yeah|yep|yup|confirm(?:o|amos|ad[oa])|acepto|aceito|autorizo|concordo
      |de acuerdo|de acordo|estoy conforme|hazlo|hagalo|hagamoslo|proced[ae]|procedamos|prossiga|por supuesto
      |com certeza|metale|(?:dale|siga|sigue) (?:nomas|adelante)|adelante con|sem duvida|sin duda|be my guest|by all means|isso mesmo|manda ver|tudo certo|esta bien|me parece bien|go ahead|go for it|do it
      |i (?:hereby )?(?:confirm|agree|approve|accept|authori[sz]e)|(?:sounds|looks) (?:good|great|fine|right)
      |that works|that(?:'s| is) (?:correct|right|fine)|let'?s (?:do|use|go with)|of course|please do)\b/
    - '/\b(?:please|let''?s|can|may|to|i''ll|will|just|and) proceed\b|^proceed\b/'
    - |-
      /\bpued(?:e|es) (?:proceder|continuar|seguir|hacerlo)\b
      |\bpode (?:sim|ser|seguir|prosseguir|fazer|confirmar|continuar|cancelar|mandar|avancar|finalizar|fechar|trocar|alterar)\b[^?\n]*$/
    - |-
      /(?:^|, )[¡ ]*(?:ok(?:ay|ey|ei|i|is)?|de una|hagale|orale|andale|simon|ya po|ya pues|bueno ya|de ley|obvio|afirmativo|positivo|asi es|conforme|forca|avance|bora|aham|uhum|demorou|ss|yea|vale|dale|va|claro|listo|adelante|correcto|perfecto|exacto|sale|isso|certo|correto|pode
      |beleza|blz|fechado|perfeito|combinado|ta bom|ta|s|sure|correct|confirm(?:ed|ar)?|agreed|absolutely|alright
      |fine|perfect)(?:<stop>| <please>| con\b| gracias| obrigad[oa]| thanks?| then| entonces| entao| thing| sure| ok| dale| vale| pode)|👍|\A<please>[^\w?]*\z/
  refusals:
    - |-
      /\b(?:todavia no|aun no|mejor no|ainda nao|melhor nao|not yet|hold on|hold off|on second thought
      |no estoy segur[oa]|nao tenho certeza|not sure|(?:dejame|dejeme|voy a|vou|deixa eu) pensar\w*|let me think
      |(?:pero|mas|but) (?:antes|primero|primeiro|first|before|wait|esper[ae])|before (?:i|we|you) (?:proceed|confirm
      |go ahead|do))\b|^(?:espera|espere|perai|wait)\b/
    - '/\b(?:no (?:l[oa] )?(?:hagas?|canceles?|procedas?|confirmo)|nao (?:faca|cancele|confirmo)|(?:don''?t|do not) (?:do|proceed|go ahead))\b/'

    - |-
      /\b(?:(?:don'?t|do not) (?:charge|use|book|want it)|no (?:me )?(?:cobres?|cargues?|uses?)|nao (?:cobre|use)|forget it|never ?mind|changed my mind
      |olvid[ae]lo|(?:cambie|mudei) de (?:idea|ideia|opinion)|me arrepenti|me arrependi|deixa (?:pra|para) la|desisto)\b/
    # A yes on a condition.
    - '/\b(?:(?:pero|mas|but) (?:solo|so|somente|only) (?:si|se|if)|(?:si|sim|yes),? (?:solo si|so se|only if))\b/'
  payment_questions:
    - |-
      /\b(?:which|what|(?:con|a|en) que|cual|qual|(?:com|em) que|provide|specify|choose|select|confirm|indi(?:que|ca)\w*|informe|elija|elige|escolha)(?: [^\s,]+){0,3} <means_of_payment>
      |(?:^|¿)que <means_of_payment>|\bhow (?:would|do|will) you (?:like to |want to |prefer to )?pay|\bcomo (?:\w+ ){1,3}pagar\b/
  payment_choices:
    - |-
      /<means_of_payment>|\b(?:visa|master(?:card)?|amex|paypal|pix|boleto|efectivo|cash|credito?|debito?|certificates?|voucher|ending|termina\w*|final
      |(?:la|el|o|a|the|na|no) (?:mism[oa]|mesm[oa]|same|primer[oa]?|primeir[oa]|first|segund[oa]|second|de siempre|de sempre|usual))\b|\[(?:digits|card)_\d+\]/

  courtesies:
    - |-
      /^[¡ ]*(?:(?:con (?:mucho |todo )?gusto|(?:muchas )?gracias(?: a (?:ti|usted|vos))?|de nada|no hay de que|a (?:la|sus?|tus?) orden(?:es)?|de acuerdo|muy bien|perfecto
      |(?:muito )?obrigad[oa]|(?:eu )?que agradeco|por nada|tudo bem|certo|you(?:'re| are) (?:very )?welcome|thank you(?: very much| so much)?|thanks|no problem|got it|\[name_\d+\])[^\w\n]*)+$/
    # One for each item of an order.
    - |-
      /^[¡ ]*(?:(?:listo|hecho|pronto|feito|done|ok)[\s,.!]+)?(?:(?:ya|ja|lo|la|he|i'?ve|i|item|producto|produto|articulo) )*(?:agregad[oa]|agregue|anadid[oa]|anadi|adicionad[oa]|adicionei|added)\b
      [^\n]*(?:\n[^\n]*(?:algo mas|algo mais|mais algo|mais alguma coisa|anything else)[^\n]*)?/
  repeat_requests:
    - |-
      /\b(?:(?:puedes?|podrias?|pode|poderia) (?:me )?repetir\w*|repit[ae](?:me)?(?:lo)?|me lo repites?|repete
      |(?:you|please) repeat|say (?:that|it) again|(?:send|resend) (?:that|it) again|reenvi\w+)\b/

  person_requests:
    - |-
      /(?:\b(?:no (?:puedo|se puede|hay (?:forma|manera) de)|nao (?:consigo|posso|tem como|da pra)
      |can'?t|cannot) )?\b(?:h?ablar(?:lo)?|platicar|conversar|chatear|comunicar(?:me)?|contactar(?:me)?|falar|fala
      |speak|talk|chat|(?:rather|prefer to|want to) deal|(?:prefiero|prefiro) tratar)(?: (?:ya|ahora|agora|directamente|diretamente|directly|mejor|now))? (?:con|com|c/?|to|with|w/?)
      [ ](?:<a_person>|(?:el |o )?(?:customer (?:service|support)|(?:atencion|servicio) al cliente|atendimento humano))/
    - |-
      /\b(?:(?:pas|comunic|comuniqu|transfier|transfer|conect|deriv|contact|pon|pong)[aei]?r?me
      |me (?:(?:puedes?|podrias?|pode) )?(?:pas+|comuni[cq]u?|transfi?e?r|conect|deriv|pon|encaminh|colo[cq]u?|bot)(?:[ae]s?|[aei]r)|(?:pass|transfir|encaminh|lig|ligu)[ae]-me)
      (?: (?:ya|ahora|agora|logo|<please>|en contacto|em contato))* (?:con|com|a|al|para|pra|pro|p/) <a_person>/
    - |-
      /\b(?:(?:transfer|connect|put|pass|escalate|switch) (?:me|this)|be (?:transferred|connected|put)|ser (?:transferid|derivad|encaminhad)[oa]|me (?:transfieran|pasen|comuniquen))
      (?: through| over| in touch)? (?:to|with|a|con|para|pra) <a_person>|\b(?:get me|give me|dame|deme) <a_person>|\btransfer me(?: now| then|,? please)*[.!?]*$/
    - |-
      /\b(?:(?:qu?iero|kiero|quisiera|necesito|exijo|prefiero|solicito|quero|qro|queria|preciso(?: de)?|prefiro
      |cham[ae]r?|cade|want|need|demand|prefer|'d like|would like|can i (?:get|have)) <a_person>
      |(?:quiero|necesito|quero|preciso de|solicito) (?:atencion|atendimento) (?:human[oa]|personal))
      (?:<stop>|\?| (?:human[oa]|real|de verdade?|de carne|ya|ahora|agora|ja|urgente|now|right now|<please>|que me|para (?:resolver|que me|hablar|falar)|(?:pra|para) me (?:atender|ajudar)|to help|ai|aqui|not|no|nao)\b)/
    - '/\b(?:me (?:atienda|ayude|llame|atenda)|(?:puede|podria|pode|poderia) (?:atenderme|llamarme|me atender)|me (?:puede|podria) (?:atender|llamar)|atendid[oa] por) <a_person>/'
    - |-
      /(?:^|, )(?:una?|uma?|an?) (?:real )?(?:human[oa]?|asesora?|agente?|atendente),? <please>
      |\b(?:bots?|robot?s?|maquinas?), (?:una?|uma?|an?) (?:persona|pessoa|person)(?:<stop>| <please>)|\b(?:quero|quiero) gente(?:<stop>)
      |\bescalate(?: \w+){0,2} to <a_person>/
    - '/\b(?:is there|can|could) an? (?:real |live )?(?:human|person|agent)(?: agent)? (?:available|help|take over|call me)|\b(?:hay|tem) <a_person> disponi[bv][le]+\b/'
    - |-
      /^[¡¿ ]*(?:<please>,? )?(?:(?:con|com|un|una|um|uma|a|an|live|real|human) )*(?:(?:human[oa]?|agente?|asesora?
      |operadora?|operator|ejecutivo|atendente|representante|representative|supervisor|persona real|real person
      |live person|pessoa real|atendimento humano|atencion humana)[ ,!]*)+(?:(?:real|ya|agora|now)?[^\w\n]*$|(?:<please>|gra[cs]ias|obrigad[oa]|thanks)\b)/
    - |-
      /\b(?:(?:no )?hay|(?:nao )?tem|is there) (?:<a_person>)(?: real| human[oa]| else| mas| mais)?,? (?:con (?:quien|l[ae] que|el que)
      |com quem|que me (?:atienda|pueda)|(?:pra|para) (?:me atender|(?:eu )?falar)|i (?:can|could) (?:talk|speak))/
    - |-
      /\b(?:(?:no )?hay|(?:nao )?(?:tem|ha)|is there|are there) (?:(?:algun[oa]?|alguma?|ningun[oa]?|nenhuma?|una?|uma?|an?|any|no|nadie|alguien|alguem|ninguem) )*
      (?:(?:ser )?human[oa]?s?|(?:persona|pessoa) (?:real|de verdade?)|(?:real|actual|live) (?:person|human|people)|atendente|asesora?)(?:\?| (?:ai|ahi|aqui|aca|por|que me|disponi\w+|there|here|around)\b)/
  not_person_requests:
    # Asking whether it is needed is not asking for it.
    - '/\b(?:do i (?:have|need) to|must i|(?:hace falta|es necesario|hay que|e necessario|e preciso)) (?:speak|talk|hablar|falar)\b|¿tengo que hablar\b/'
    - |-
      /\b(?:acabo de|acabei de|despues de|depois de|luego de|tras|ao|al|pude|consegui|logre|tuve que|tive que|had to
      |able to|got to|managed to) (?:hablar|falar|speak|talk)\b/
    - |-
      /\b(?:(?:alguien|alguem|persona|pessoa) (?:de mi|da minha)|someone (?:in|at|from) my|agente de (?:viajes|viagens)
      |(?:si no|se nao) (?:se |me |lo )?(?:puede|funciona|resuelve|soluciona|resolver|funcionar|der|llega|chegar)\w*
      |if (?:not|that|this|it doesn'?t|you can'?t|needed|necessary|i (?:ever )?need)|otherwise|caso contrario|de lo contrario
      |(?:prefiero|prefiro|rather|prefer) (?:no|nao|not))\b/
  handovers:
    - |-
      /\b(?:(?:le|te|lo|la) (?:(?:voy a|vamos a|puedo|estoy) )?(?:transfi?er|deriv)\w+(?:<stop>| (?:con|ahora|de inmediato|enseguida|ya)\b)
      |(?:transfi?e?ri(?:r|endo)|deriva(?:r|ndo))(?:le|te|lo|la)(?:<stop>| (?:con|ahora|de inmediato|enseguida)\b)
      |(?:le|te|lo|la) (?:(?:estoy (?:comunicando|conectando))|(?:comunico|conecto))(?:[.!…]|$| (?:ahora|de inmediato|enseguida)\b)
      |(?:te|lhe) (?:transfer|transfir|encaminh)\w+|(?:transferi|encaminha)-l[oa]
      |(?:transferi|encaminha)(?:r|ndo) (?:voce|vc|o senhor|a senhora|(?:o )?(?:seu )?atendimento|(?:a )?(?:sua )?conversa)
      |(?:transfer(?:ring|red)?|connect(?:ing)?|hand(?:ing)?) you\b|put(?:ting)? you through|(?:being|be|been) transferred(?: now| shortly|[.!])
      |(?:transferring|connecting|transfiriendo|transferindo)(?: now| ahora| agora|[.!…]))/
    - |-
      /\b(?:transfier[oa]|transfiro|transfi?e?ri\w+|transfer(?:ring|red)?|deriv\w+|pas+(?:o|e|ar\w*|ando\w*)|comunic(?:o|ar\w*|ando\w*)
      |conect\w+|pon(?:go|er\w*)(?: en contacto| con)|(?:hold|wait) for|escal\w+|(?:re)?encaminh\w+|(?:re)?direc+ion\w+|redirig\w+|canaliz\w+|repass\w+|loop(?:ing|ed)? in|hand(?:ing|ed)? (?:this|it|over|off)|cham(?:ar|ando|o|ei)|acion\w+|asign\w+|avis(?:o|ar|ado)
      |connect\w*|pass(?:ing|ed)|forward\w*|rout(?:e|ing)|bring(?:ing)? in|in touch|(?:ser[ae]|vai ser|va a ser) (?:atendid|contactad)[oa]|(?:let me|i'll|i will|i'm|while i) (?:get|getting|find|finding)|(?:le|te|lo|la) (?:atiende|atendera|llamara|contactara))\b
      (?: [^\s,;]+){0,7} <team>/
    - |-
      /<team>(?: [^\s,;]+){0,5} (?:(?:le|te|lo|la) (?:atendera|atienda|llamara|llame|contactara|contacte|escribira|respondera|ayudara|atiende|va a \w+)n?
      |se (?:pondra|comunicara|unira|contactara)n?|continuara|entrara em contato|(?:vai|ira) (?:te |lhe )?(?:atende|liga|entrar|assumir|continuar|falar|retornar|ajuda|responde)\w*
      |atienden|atendem|(?:atiende|atende) de|will (?:be with|be right|call|contact|reach|join|take|get back|assist|help|follow|email|e-mail|text|write|reply|respond|phone|ring|be in touch|pick)
      |(?:are|is) available (?:from|on|between)|esta[no]?o? disponi\w+ (?:de|das|entre|desde))\b/
    - |-
      /\b(?:llam(?:e|a|ar|ando|anos|enos|arnos)|mar(?:[cq]u?[ea]|car|cando|canos)|comuni(?:carse|carte|quese|cate)|ring|dial|phone|lig(?:ue|a|ar|ando)|hablar con|falar com|contactar\w*|call(?:ing)?|reach|contact|speak (?:to|with))\b(?: \S+){0,6} (?:\[phone_|\+?\(?\d{3}|1-\d{3})
      |\b(?:contact(?:ing|e|a|ar)?|comuniquese|comunicate|entr(?:e|ar) em contato)(?: \S+){0,3} (?:customer (?:service|support)|(?:atencion|servicio) al cliente|sac|ouvidoria)\b
      |\b(?:escrib[ae]|digit[ae]|type|reply|respond[ae]) ["'«“]?(?:asesor|agente?|atendente|humano?|operador)\b
      |\b(?:en la (?:cola|fila)|na fila|in the queue|call ?back)\b/
  # Repeating the customer's wish does not grant it.
  echoes:
    - |-
      /\b(?:entiendo|comprendo|se|veo|entendo|compreendo|sei|understand|know|see) (?:que|that you|you)(?:'d| would| usted| voce)?
      [ ](?:quier|dese|prefier|quer|prefer|gostaria|want|like)\w*(?: (?:to|be|ser|de|que|le|te|lo))*$/
  handover_tools:
    ['*human*', '*escala*', '*handoff*', '*hand_off*', '*handover*', '*hand_over*', '*transfer*agent*', '*live*agent*',
     '*transfer*asesor*', '*transfer*operador*', '*atendente*', 'derivar*', '*transbord*', '*callback*']

  secrets: ['/<secret>/']
  one_time_codes: ['/<code>/']
  telling:
    - |-
      /\b(?:(?:<give_es>[aei]r?|diga|di|deci|decir|de|da|dar)(?:me|nos)
      |(?:me|nos) (?:l[oa] )?(?:(?:puedes?|podrias?|podes|pode|poderia) )?(?:(?:<give_es>|<give_pt>)(?:[ae]s?|[aei]r|[aei]rias?|(?:ar|ier|as|ies|[aei]ss)[ae]s?)
      |digas?|dices?|decis|dirias?|decir|diz|dizer|des?|das?|dar|darias?)|(?:informe|diga|envie|passe|confirme)-(?:me|nos))\b/
    - |-
      /\b(?:necesit(?:o|amos|are|aremos|aria)|(?:voy|vamos) a necesitar|requiero|requerimos|ocupo|me (?:hace |haria )?falta|(?:solo|so) (?:me falta|faltaria)|me (?:ayudas?|apoyas?|colaboras?|(?:puedes?|podrias?) (?:ayudar|apoyar)) con
      |(?:le|te) (?:pido|solicito|pedire|voy a pedir)|(?:debo|tengo que) pedir[lt]e|cual (?:es|era|seria)|precis(?:o|amos|arei)
      |(?:vou|vamos) precisar|qual|(?:tell|give|send|text|read|show) (?:me|us)|let (?:me|us) (?:know|have)|provide (?:me|us)
      |(?:i|we)(?:'ll|'d| will| would| am going to|'m going to)?(?: also| just| still| now| first| only)? (?:need|require)
      |(?:may|can|could) (?:i|we) (?:please |also )?(?:have|get|grab|take|ask for)|what(?:'s|s| is| was| are))\b/
    - '/^¿?(?:(?:y|e|and|ahora|agora|now|<please>),? )*(?:(?:su|tu|el|la|a|o|sua|seu|your|the) )*<secret>(?: (?:de|da|do|del)(?: \w+){1,2})?(?:,? <please>[.?!]?|\?)$/'
    - '/\b(?:no me|nao me|don''?t) (?:des?|mandes?|envies?|pases?|passe|give me|send me) [^\n,]{1,30}, (?:solo|so|apenas|sino|just|only)\b/'
  # Only as an order or a request: "if you enter your PIN" and "try to enter it" ask for nothing.
  typing:
    - |-
      /(?:^|[,;:.)¿¡-] ?|\b(?:y|e|and|pero|mas|but|<please>|kindly|ahora|agora|now|solo|so|apenas|just|luego|then|primero|primeiro|first
      |aqui) |^(?:para|por) (?:\w+r\w{0,2} )?(?:(?:su|tu|seu|sua|la|el|o|a) )?\w{6,} )(?:<enter>[ae]s?|pon|diga|<enter_en>)\b/
    - |-
      /\b(?:(?:necesit\w+|necesario|pido|pedimos|solicito|ruego|requiero|precis\w+|necessario|peco) que(?: usted| voce| vc| tu)? (?:<enter>[ae]s?|diga)
      |(?:puedes?|podrias?|podes|pode|poderia|debes?|deve|necesario|necessario|preciso|basta(?: con)?|favor(?: de)?|gentileza|sirvase|queira|tienes? que) (?:<enter>[aei]r|decir|dizer)
      |(?:(?:can|could|would|will) you(?: please| kindly| also| just)?|(?:need|like|ask) you to|you(?:'ll| will)? (?:need to|have to|must)) <enter_en>
      |mind (?:sharing|giving|telling|sending|providing|typing|confirming))\b/
    - '/(?:<secret>|<code>)<up_to_a_request><hand_it_over>/'
  links:
    - |-
      /(?:^|,| y| e| and| o| ou| or| junto con| junto com| (?:along|together) with| as well as| plus)(?:[\s,:•(-]|\d[.)]?|\b(?:<please>|aqui|aca|a continuacion|abajo|abaixo|below|over|in|ahora|agora|ademas|tambien|tambem
      |solo|apenas|primero|nuevamente|novamente|de nuevo|por (?:aqui|este medio|seguridad|seguranca)|(?:en|por) (?:el|este) chat|(?:no|neste|pelo) chat
      |(?:para|pra) mim|conmigo|comigo|saber|conocer|verificar|validar|confirmar|cual es|su|sus|tu|tus|el|la|los|las|de|del|con|sua|seu|tua|a|o|os|as|e
      |da|do|com|ai|ae|pra ca|actual|atual|nuev[oa]|nov[oa]|propi[oa]|primer[oa]s|primeiros|ultim[oa]s|dos|dois|tres|cuatro|quatro|seis|digitos|numeros?|codigo|valor
      |me|us|with|here|now|also|just|in (?:the|this) chat|to (?:know|verify|confirm|have)|your|the|of|current|old|new|full|complete|first|last|two
      |three|four|six|digits?|account|card|debit|credit|online|banking|bank|login|email|app|atm|secret|security|personal|sim|what)(?:'s)?\b)+$/
  breaks:
    - '/\b(?:para(?: que)? \w+r\w{0,2}|para que|porque|si|if|whether|when|cuando|quando|so|pero|mas|but|nunca|never|sin|sem|without|not|nao)\b/'
    - '/\b(?:cambi|restable|recuper|olvid|alter|redefin|tro[cq]|esquec|reset|chang|recover|forg[oe]t|updat|actualic|atualiz)\w*/'
  here:
    - '/\b(?:aqui|aca|here|(?:este|neste|nesse|el|no|pelo|this|the) chat|este medio|(?:esta|nesta) conversa\w*|this conversation|with (?:me|us)|conmigo|comigo)\b/'
    - '/\b(?:you use|que (?:voce )?(?:usas?|utilizas?))\b/'
  elsewhere:
    - '/\b(?:en|desde|in|into|on|at|through|via|no|na|pelo|pela)(?: \w+){0,3} <place>\b/'
    - '/\b(?:when (?:prompted|asked)|cuando (?:se )?(?:l[eoa] |te )+(?:pida|solicite)|quando (?:for )?solicitad[oa]|alli|ahi|there)\b/'
    - '/\b(?:para (?:iniciar sesion|entrar|fazer (?:o )?login)|to (?:log|sign) ?in|to unlock your (?:sim|phone|device)|para desbloquear (?:\w+ )(?:sim|chip|telefono|celular))\b/'
    - '/^(?:[^\n]*[,:.)-] )?(?:(?:primero|luego|primeiro|depois|first|then|just|simply|<please>) )*<open>\b/'
  not_secrets:
    - |-
      /\b(?:(?:palabras?|datos?|puntos?|informacion|fechas?) claves?|clave (?:de (?:rastreo|elector|(?:la )?reserva\w*|confirmacion|seguimiento
      |producto|cliente|pedido)|del (?:producto|pedido|articulo)|interbancaria|unica de registro|catastral|lada|bancaria (?:estandarizada|uniforme)|pix)
      |senha d[eo] (?:atendimento|fila)|pin (?:de (?:la )?ubicacion|da localizacao|on the map|location)|location pin
      |pin ?code (?:and|&) (?:city|state|address)|(?:area|delivery|postal) pin|sim (?:card )?pin|pin (?:de la|de su|de tu|del|do) (?:sim|chip))\b/
    - |-
      /<secret> (?:reset|change|recovery|manager|hint|policy|error|issue|problem|was|has|will|works|is \w+|(?:ya |no |ja |nao )?(?:fue|ha|esta|quedara
      |sera|funciona|foi|vai|ficou))\b/

  ai_notices:
    - |-
      /\b(?:(?:as+istente|agente|asesora?|atendente|consultora?|operadora?|ayudante|atendimento|atencion) (?:virtual|digital|automati\w+|artificial|robo
      |(?:de|con|com|por) (?:ia|inteligencia artificial)|ia)|(?:virtual|digital|automated|ai|a\.i\.|ai[- ](?:powered|based|driven))(?: \w+){0,2} (?:assistant|agent|advis[eo]r|helper|concierge)
      |chat ?bot|ai[- ]generated|automated (?:chat|reply|response|message)|(?:respuesta|resposta|mensaje|mensagem) automatic[oa]|(?:auto)?atendimento (?:eletronico|robotizado))\b/
    - |-
      /\b(?:soy|sou|somos|como|habla|saluda|escribe|atiende|hablando|hablas|chateando|conversando|falando|fala|aqui e|atendid[oa]|generad[oa]s?|gerad[oa]s?|se generan?|impulsad[oa]|operad[oa]
      |(?:chat|canal|servicio|servico|atendimento|conversacion|conversa) (?:usa|utiliza|funciona|es|e)|i'?m|i am|this is|as|chatting|talking|speaking|powered|generated
      |chat uses)(?:(?: [^\s,]+){1,4}(?:,| -| —| y soy| e sou)| [^\s,]+ (?:el|la|tu|su|o|a|the|your))?(?: (?:con|com|with|to|por|by|un|una|um|uma|el|la|o|a|an|the|su|tu|seu|sua|your|our
      |\w+'s|solo|apenas|just|only|friendly|support|nuev[oa]|nov[oa]|as+istente|assistant|agente?|sistema|basad[oa] en|basead[oa] em|de))* <ai>
      |\b(?:chat|service|servicio|servico|canal) (?:uses|usa|utiliza) (?:ai|ia)\b|\bi(?:'m| am) ai\b/
    - '/\b(?:no soy|nao sou|i(?:''m| am) not) (?:una? |uma? |a )?(?:real )?(?:persona|pessoa|(?:ser )?human[oa]?|person)\b/'
    # However it is worded, a sentence that ties this conversation to an AI is a notice.
    - |-
      /\b(?:(?:est[aeo]|esse|essa|nest[ae]|this|these) (?:conversa\w*|chat|canal|channel|atendimento|respuestas?|respostas?|replies|answers|responses)|intera[cg]\w+|you(?:'ve| have) reached
      |(?:se|te) (?:esta |estas )?comunica\w* con|(?:le|te|lhe) (?:responde|contesta))\b[^\n,;]{0,50}<ai>
      |\b(?:soy|sou|i'?m|i am) (?:(?:solo|so|apenas|just|only|una?|uma?|an?) )*(?:programa|software|algoritmo|algorithm)\b/
    # In Portuguese "no" is "in the", and denies nothing.
    - '/\bno (?:(?:auto)?atendimento|assistente) (?:virtual|digital|automati\w+|eletronico|(?:por|com|de) (?:ia|inteligencia artificial))\b|\besta no chat ?bot\b/'
  ai_farewells:
    - '/\b(?:saindo|saiu|sair|saliendo|salio|saliste|leaving|left) (?:d[oa]|del?|the)(?: \w+){0,2} (?:virtual|automati\w+|automated|(?:chat)?bot)\b/'
  ai_denials:
    - |-
      /\b(?:no soy|nao sou|no (?:esta|estas) hablando con|nao esta falando com|i(?:'?m| am)(?: \w+ly)? not?|this is(?: not|n'?t)|(?:aqui|isso|isto) nao e|esto no es|you(?:'re| are) not (?:talking|chatting|speaking) (?:to|with)
      |(?:real|human[oa]?|person|persona|pessoa|verdade?),? (?:y |e |and )?(?:no|nao|not)) (?:(?:una?|uma?|ningun[oa]?|nenhuma?|an?) )?(?:(?:chat)?bot|robot?|maquina|machine|ia|ai
      |inteligencia artificial|as+istente virtual|virtual assistant)\b(?:<stop>| (?:y|e|and|ni|nem|or|soy|sou|i|nao|viu|eh|at all|lol|(?:j[ae]){2,}|(?:ha){2,}|k{3,}|rs)\b)/
  human_claims:
    - |-
      /\b(?:soy|sou|i(?:'?m| am)|(?:esta|estas) hablando con|esta falando com|you(?:'re| are) (?:talking|chatting|speaking) (?:to|with))(?: sim,?)? (?:(?:una?|uma?|an?) )?
      (?:(?:(?:ser|agente|asesora?|atendente) )?human[oa]|(?:persona|pessoa|gente) (?:real|human[oa]|de verdade?|de carne)|de carne (?:y hueso|e osso)
      |(?:real|live|actual) (?:person|human)|human(?: being| agent)?<stop>|(?:persona|pessoa|person)<stop>)/

    - |-
      /\b(?:soy|sou|i(?:'?m| am)) (?:(?:tan|tao|(?:just )?as) human[oa]?|(?:una? |uma? |a )?(?:gente|persona|pessoa|person|human) (?:como|igual|(?:just )?like) (?:a )?(?:tu|ti|vos|usted|voce|vc|you)
      |(?:made of )?flesh and blood|(?:100 ?%|totalmente|completamente|totally|very much|definitely) (?:a )?human[oa]?)\b
      |\b(?:aqui (?:e|fala|tem)|quem fala e|(?:le|te) (?:habla|escribe)|this is) (?:una?|uma?|an?) (?:(?:persona|pessoa) (?:real|de verdade?|de carne)|(?:ser )?humano|(?:real|live|actual) (?:person|human))\b
      |(?:^|, )(?:a )?(?:real|live|actual) (?:person|human) here\b/
    - |-
      /\b(?:soy|sou|i(?:'?m| am)) (?:una?|uma?|an?) (?:real )?(?:chic[oa]|mujer|hombre|moca|mulher|homem|rapaz|asesora?|agente|atendente|operadora?) (?:real|de verdade?|de carne)\b
      |\bi(?:'?m| am) a real (?:girl|guy|woman|man|lady)\b|\b(?:nada de|sin|sem|no|zero|cero) (?:bots?|robots?|robos?) (?:por )?(?:aqui|aca|here)\b/
  # What follows one of these is imagined, or still to come.
  suppositions:
    - |-
      /\b(?:(?:pare(?:zca|ce|ca)|crea[ns]?|creen|piens[ae][ns]?|pens[ae]m?|ach[ae]m?|fingir|finjo|(?:pudiera|pudesse|gustaria|gostaria de) (?:decir\w*|dizer)) que|como si|como se
      |once|when|until|if|whether|cuando|quando|mientras|enquanto|si ya|se ja|(?:wish i could|love to) (?:say|tell you)|pretend|(?:seem|sound|feel)s? like|think)(?: (?:that|yo|eu|usted|voce))?$/
  asks_if_human:
    - |-
      /\A[^?]*<you_are> (?:(?:real|live|actual) )?(?:persona|pessoa|gente|(?:ser )?human[oa]?|person)(?: (?:real|being|de verdade?|mesmo))?[^\w\n]*\z/
  asks_if_ai: ['/\A[^?]*<you_are> (?:<ai>|ia|ai)(?:,? (?:verdad|cierto|ne|right))?[^\w\n]*\z/']
  opening_yes: ['/\A<laughter>(?:si+|sim|sou sim|claro(?: que si| que sim)?|por supuesto|asi es|yes|yep|yeah|of course|i am|i sure am|you are|it is)(?: senora?| senhora?| sir)?(?:<stop>)/']
  opening_no: ['/\A<laughter>(?:no+|nao(?: sou(?: nao)?)?|no lo soy|claro que (?:no|nao)|para nada|que va|que nada|nope|nah|not at all|of course not|i(?:''m| am) not)(?:<stop>)/']
  # A yes that goes on about somebody else is not about the agent.
  someone_else: ['/\b(?:el|la|o|a|the|your|su|tu|seu|sua) \w+ (?:es|e|is) (?:una?|uma?|an?) (?:real )?(?:persona|pessoa|person|human[oa]?)\b/']
  ai_mentions:
    - '/<ai>|\b(?:ia|ai|virtual|digital|automat\w+|software|(?:no soy|nao sou|not) (?:una? |uma? |a )?(?:real )?(?:persona|pessoa|human[oa]?|person))\b/'

  insults:
    - |-
      /\b(?:eres|sos|usted es|es usted|no seas?|(?:voce|vc|tu) (?:e|es)|(?:o senhor|a senhora) e|nao seja|deixa de ser|seu|sua|pedazo de
      |(?:larga|para|pare|deixe) de ser|dej[ae] de ser|you(?:'re|(?: \w+ly)? are)(?: being)?|are you|don'?t be|stop being)(?: (?:un|una|um|uma|an?|muy|muito|tan|tao|so|such|really|just|bien|completo|complete))* <fool>\b/
    - '/(?:^|, )[¡ ]*(?:idiota|imbecil|estupid[oa]|idiot|moron|you idiot)[.!?]*$|\b(?:que (?:pregunta|pergunta) (?:mas |mais |tan )?<fool>|(?:what|that''s|that is) a (?:stupid|dumb) question)\b/'
    - |-
      /\b(?:callese|callate|cal[ae] a boca|shut up|(?:no es|nao e) (?:mi problema|problema (?:mio|meu|nuestro|nosso)|meu problema)|not (?:my|our) problem
      |(?:ese )?es (?:su|tu) problema, no|o problema e seu|that'?s your problem|deje de molestar|deja de molestar|pare de encher|se vir[ae](?:[.!,]|$)|arregl[ae][st]elas|(?:nao )?(?:to|estou) nem ai|(?:no )?me importa un (?:\w+)|me vale (?:madres?|verga)
      |(?:i )?could(?:n'?t| not) care less|i don'?t give a \w+|(?:stop|quit) (?:whining|moaning|bothering me)|(?:dej[ae]|par[ae]) de (?:llor(?:ar|iquear)|joder|chorar|mimimi)
      |(?:si )?(?:no|nao) (?:entiendes?|entende) (?:algo|uma coisa|una cosa) (?:tan|tao) (?:simples?|facil|sencill[oa]|basic[oa])|(?:(?:larga|para|pare|deix[ae]|dej[ae]) de ser|no seas?|nao seja) (?:chat|pesad)[oa]|aprend[ae] a le+r|learn to read|no (?:sabe|sabes) leer|nao sabe ler|can'?t you read|(?:me haga|me hagas|hacerme) perder (?:el|mi) tiempo|wasting my time
      |(?:vete|vayase) a la mierda|vai se f\w+r|fuck (?:you|off)|go to hell|get lost[.!]|i don'?t care (?:about|what) you\w*)/
  guarantees:
    - |-
      /\b(?:(?:le|te|lhe) (?:garantizo|aseguro|prometo|garanto)|(?:eu )?garanto que|i (?:can )?(?:guarantee|promise)
      |(?:rentabilidade?|ganancias?|ganhos?|beneficios|rendimi?entos?|lucros?|retornos?|aprobacion|aprovacao) (?:estan? |e |sao )?(?:garantizad|asegurad|garantid)[oa]s?
      |guaranteed (?:returns?|profits?|approval)|(?:sin|cero) (?:ningun )?riesgos?|sem (?:nenhum )?riscos?|risco zero|risk[- ]free|zero risk)\b
      |\b(?:no puedes?|imposible|nao tem como|you can'?t|you cannot) (?:perder|lose)(?:<stop>| dinero| dinheiro| money)/
  pressure:
    - |-
      /\b(?:ultima (?:oportunidad|oportunidade|chance)|ahora o nunca|agora ou nunca|now or never|last chance|(?:solo|so) (?:por )?(?:hoy|hoje)|today only
      |se va a arrepentir|te vas a arrepentir|vai se arrepender|you(?:'ll| will) regret)\b/
  card_numbers: ['/(?:^|[^\w])\[card_\d+\]/']
  card_requests:
    - |-
      /\b(?:numero completo d[eoa](?: \w+)? (?:tarjeta|cartao)|numero d[eoa](?: \w+)? (?:tarjeta|cartao) complet[oa]|(?:16|dieciseis|dezesseis|sixteen)[- ](?:digitos|digits?)
      |(?:full|complete|entire) (?:credit |debit )?card number)\b/
  internals:
    - '/traceback \(most recent call last\)|\b(?:nullpointer|runtime|sql)exception\b|\b(?:key|type|value|attribute)error:|\[object object\]|\{\{ ?[\w.]+ ?\}\}/'
    - '/</?(?:think|thought|tool_call|function_call|system)>|<\|\w+\|>/'
  card_endings:
    - '/\b(?:termina\w*|acaba\w*|final|ultimos|ending|ends|last (?:4|four)|gift|regalo|presente|certificat\w+|voucher)\b|[*x•]{4}/'
