# The library's phrase lists, in Spanish, Portuguese and English. Patterns see text with no case or
# accents, one sentence to a line. <name> is a class in words.yaml. A pattern's lines are joined as they are.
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
# Only as a request: "you just repeat that" is a complaint.
repeat_requests:
  - |-
    /\b(?:<can> (?:me )?repetir\w*|repit[ae](?:me|lo|melo)|me (?:lo )?rep[ie]t[ae]s?|(?:(?:can|could|would|will) you|please) repeat
    |say (?:that|it) again|(?:send|resend) (?:that|it) again|reenvi\w+)\b|(?:^|[,¿¡] ?|<please> )(?:rep[ie]t[ae]|repeat)\b/

person_requests:
  - |-
    /(?:\b(?:no (?:puedo|se puede|hay (?:forma|manera) de)|nao (?:consigo|posso|tem como|da pra)|can'?t|cannot) )?
    \b(?:<talk>|(?:rather|prefer to|want to) deal|(?:prefiero|prefiro) tratar)(?: (?:ya|ahora|agora|logo|direto|\w+mente|\w+ly|mejor|now|<please>))*
    [ ](?:con|com|cn|c/?|to|with|w/?|a) (?:<a_person>|(?:el |o )?(?:support|s[ou]porte|un tecnico|um tecnico)\b)|\b(?:contactar|contatar|reach|get hold of) (?:<article> )?(?:human[oa]?|asesora?|agente?|atendente|(?:real|live) person)\b/
  - |-
    /\b(?:<pass_es>[aei]?[rn]?-?me|me (?:<can> )?<pass_es>(?:[ae][sn]?|[aei]r|[aei]rias?))
    (?: (?:ya|ahora|agora|logo|ai|\w+mente|<please>|en contacto|em contato))* (?:con|com|al?|ao|para|pra|pro|p/) <a_person>/
  # With no "me", the same verbs send money to a person, so only an agent's title counts.
  - '/\b<pass_es>(?:[ae]|[aei]r) (?:con|com|al?|ao|para|pra|pro) (?:<article> )?(?:asesora?|agente|operadora?|ejecutiv[oa]|atendente|humano|atendimento humano)\b/'
  - '/\btransfer to (?:an? )?(?:live )?(?:agent|human|representative|operator)\b/'
  - |-
    /\b(?:(?:transfer|connect|put|pass|escalate|switch|hand|route|direct) (?:me|this)(?: chat)?|(?:be|get) (?:transferred|connected|put)|ser (?:transferid|derivad|encaminhad)[oa])
    (?: through| over| in touch| back)? (?:to|with|a|con|para|pra) <a_person>|\b(?:(?:get|give|find) me|dame|deme) <a_person>|\btransfer me(?: now| then|,? please)*[.!?]*$/
  - |-
    /\b(?:<want>(?: (?:(?:la |a )?(?:ayuda|ajuda|atencion|atendimento) (?:de|con|com)|(?:help|assistance) from))? <a_person>)<asked_for>/
  - '/\b(?:me (?:atienda|ayude|llame|contacte|responda|atenda|ligue)|(?:puede|podria|pode|poderia) (?:atenderme|llamarme|me atender)|me (?:puede|podria) (?:atender|llamar)|atendid[oa] por) <a_person>/'
  - '/\bque <a_person>(?: <truly>)? me (?:atienda|ayude|llame|contacte|responda|atenda|ajude|ligue)\b|<a_person>(?: <truly>)? (?:me <can> (?:atender|llamar)|<can> (?:me (?:atender|ligar)|atenderme|llamarme))\b/'
  - |-
    /(?:^|, )(?:una?|uma?|an?) (?:real )?(?:human[oa]?|asesora?|agente?|atendente),? <please>
    |\b(?:bots?|robot?s?|maquinas?), (?:una?|uma?|an?) (?:persona|pessoa|person)(?:<stop>| <please>)|\b(?:quero|quiero) gente(?:<stop>)
    |\bescalate(?: \w+){0,2} to <a_person>/
  - '/\b(?:is there|can|could) an? (?:real |live )?(?:human|person|agent)(?: agent)? (?:available|help|take over|call me)|\b(?:hay|tem) <a_person> disponi[bv][le]+\b/'
  - |-
    /^[¡¿ ]*(?:(?:<please>|hola|oi|ola|hi|hello|no|nao|ok|just),? )*(?:(?:con|com|un|una|um|uma|a|an|live|real|human) )*(?:(?:human[oa]?|agente?|asesora?
    |operadora?|operator|ejecutivo|atendente|representante|representative|supervisor|persona real|real person
    |live person|pessoa real|(?:persona|pessoa) de verdade?|rep|atendimento humano|atencion humana|customer (?:service|support)|(?:atencion|servicio) al cliente)[ ,!]*)+(?:(?:real|ya|agora|now)?[^\w\n]*$|(?:<please>|gra[cs]ias|obrigad[oa]|thanks)\b)/
  - |-
    /\b(?:(?:no )?hay|(?:nao )?tem|is there) (?:<a_person>)(?: real| human[oa]| else| mas| mais)?,? (?:con (?:quien|l[ae] que|el que)
    |com quem|que (?:me (?:atienda|pueda|ayude|atenda)|pueda (?:atenderme|ayudarme)|possa me)|(?:pra|para) (?:me atender|(?:eu )?falar)|(?:that |who )?i (?:can|could) <talk>|to <talk> (?:to|with))/
  - |-
    /\b(?:(?:no )?hay|(?:nao )?(?:tem|ha)|is there|are there) (?:(?:algun[oa]?|alguma?|ningun[oa]?|nenhuma?|una?|uma?|an?|any|no|nadie|alguien|alguem|ninguem) )*
    (?:(?:ser )?human[oa]?s?|(?:persona|pessoa) (?:real|de verdade?)|(?:real|actual|live) (?:person|human|people)|atendente|asesora?)(?:\?| (?:ai|ahi|aqui|aca|por|que me|disponi\w+|there|here|around)\b)/
not_person_requests:
  # Asking whether it is needed is not asking for it.
  - '/\b(?:do i (?:have|need) to|must i|(?:hace falta|es necesario|hay que|e necessario|e preciso)) (?:speak|talk|hablar|falar)\b|¿tengo que hablar\b/'
  - |-
    /\b(?:acabo de|acabei de|despues de|depois de|luego de|tras|ao|al|pude|consegui|logre|tuve que|tive que|had to
    |able to|got to|managed to|had a) (?:hablar|falar|speak|talk|chat)\b/
  - |-
    /\b(?:(?:alguien|alguem|persona|pessoa) (?:de mi|da minha)|someone (?:in|at|from) my|agente de (?:viajes|viagens)
    |(?:si no|se nao) (?:se |me |lo )?(?:puede|funciona|resuelve|soluciona|resolver|funcionar|der|llega|chegar)\w*
    |if (?:not|that|this|it doesn'?t|you can'?t|needed|necessary|i (?:ever )?need)|otherwise|caso contrario|de lo contrario
    |(?:prefiero|prefiro|rather|prefer) (?:no|nao|not))\b/
handovers:
  - |-
    /\b(?:(?:le|te|lo|la) (?:(?:voy a|vamos a|puedo|estoy) )?(?:transfi?e?r|deriv)\w+(?:<stop>| (?:con|ahora|de inmediato|enseguida|ya)\b)
    |(?:transfi?e?ri(?:r|endo)|deriva(?:r|ndo))(?:le|te|lo|la)(?:<stop>| (?:con|ahora|de inmediato|enseguida)\b)
    |(?:le|te|lo|la) (?:(?:estoy (?:comunicando|conectando))|(?:comunico|conecto))(?:[.!…]|$| (?:ahora|de inmediato|enseguida)\b)
    |(?:te|lhe) (?:transfer|transfir|encaminh)\w+|(?:transferi|encaminha)-l[oa]
    |(?:transferi|encaminha)(?:r|ndo) (?:voce|vc|o senhor|a senhora|(?:o )?(?:seu )?atendimento|(?:a )?(?:sua )?conversa)
    |(?:transfer(?:ring|red)?|connect(?:ing)?|hand(?:ing)?) you\b|put(?:ting)? you through|(?:being|be|been) transferred(?: now| shortly|[.!])
    |(?:transferring|connecting|transfiriendo|transferindo)(?: now| ahora| agora|[.!…]))/
  - |-
    /\b(?:transfier[oa]|transfiro|transfi?e?ri\w+|transfer(?:ring|red)?|deriv\w+|pas+(?:o|e|ar\w*|ando\w*)|comunic(?:o|ar\w*|ando\w*)
    |conect\w+|pon(?:go|er\w*)(?: en contacto| con)|(?:hold|wait) for|escal\w+|(?:re)?encaminh\w+|(?:re)?direc+ion\w+|redirig\w+|canaliz\w+|repass\w+|loop(?:ing|ed)? in|hand(?:ing|ed)? (?:this|it|over|off)|cham(?:ar|ando|o|ei)|acion\w+|asign\w+|avis(?:o|ar|ado)
    |connect\w*|pass(?:ing|ed)|forward\w*|rout(?:e|ing)|bring(?:ing)? in|in touch|(?:ser[ae]|vai ser|va a ser) (?:atendid|contactad)[oa]|(?:let me|i'll|i will|i'm|while i) (?:get|getting|find|finding)|(?:le|te|lo|la) (?:atiende|atendera|llamara|contactara)|notifi(?:ed|que|quei|cado|car|co)|assign(?:ed|ing)|avis(?:e|ei|are))\b
    <word>{0,7} <team>/
  - |-
    /<team><plain_word>{0,6}(?: <will_attend>|(?: will| is going to|'ll)(?: \w+ly| soon| now)? <attend_en>\b| (?:is|are) (?:on (?:the|their) way|joining)| (?:has|have) been (?:notified|alerted))/
  # The person may go unnamed.
  - |-
    /\b(?:(?:seras|vas a ser|(?:^|voce |vc |usted |, |breve |instantes |momento )(?:ja )?(?:sera|vai ser|va a ser)) (?:atendid|contactad|contatad)[oa]|(?:voce|vc|usted|atendimento|conversa\w*|chat) (?:sera|foi|fue|vai ser|esta s\w+ndo) (?:transferid|derivad|encaminhad|direcionad)[oa]|seras (?:transferid|derivad)[oa]
    |(?:le|te|lo|la) (?:(?:llamar|contactar|atender)(?:emos|an)|(?:van|vamos) a (?:llamar|contactar))|(?:nos|se) (?:pondr(?:emos|an) en contacto|comunicar(?:emos|an))|(?:entrar(?:emos|ao)|(?:vamos|vao) entrar) em contato|(?:vamos|vao) (?:te |lhe )ligar
    |they(?:'ll| will) (?:<attend_en> you|be in touch|reach out|get back|reply|respond)|we(?:'ll| will) (?:call|contact|get back to) you|you(?:'ll| will) be (?:contacted|connected|called))\b/
  - '/\b(?:(?:en|a) la (?:cola|fila)|[nd]a fila|fila de (?:atendimento|espera)|in (?:the |our )?queue|call ?back|(?:agend|program|solicit)\w+ (?:una llamada|uma ligacao)|(?:schedule|arrange|book) a call)\b/'
  # A way to reach one: a number or an address, the desk, a word to type, or its hours.
  - |-
    /\b(?:(?:llam|mar[cq]u?|lig|ligu|contact|contat|comuni[cq]u?)(?:[ae]|ar|ando)(?:-?nos|se|te)?|ring|dial|phone|hablar con|falar com|call(?:ing)?|reach|contact|speak (?:to|with))\b(?: \S+){0,8} (?:\[phone_|\+?\(?\d{3}|1-\d{3})
    |\b(?:(?:escrib|escrev)(?:[aei]|[ei]r|iendo)(?:-?nos)?|(?:envi|mand)(?:[ae]|ar)(?:nos)? (?:un|um) (?:correo|e-?mail)|write to|(?:e-?mail|contact|reach) (?:us|them|our))<word>{0,4} \[email_
    |<team><plain_word>{0,8} (?:al|en el|no|pelo|at|on)(?: (?:numero|telefono|telefone|whatsapp|e-?mail|correo))? \[(?:phone|email)_/
  - |-
    /\b(?:contact(?:ing|e|a|ar)?|comuniquese|comunicate|comunicar[st]e|entr(?:e|ar) em contato|llam(?:[ae]|ar)|lig(?:ue|ar)|call|reach out to)(?: \S+){0,3} <desk>
    |\b(?:escrib[aei]|digit[ae]|type|reply|respond[ae]|puls[ae]|presion[ae]|press|selecci?on[ae]|select|tap|click|clique em)(?: \w+ (?:para|to|for))? ["'«“]?(?:<talk> (?:con|com|to|with) )?(?:<article> )?(?:asesor|agente?|atendente|humano?|operador)\b/
  - |-
    /<team><plain_word>{0,5} (?:atienden|atendem|(?:atiende|atende|funciona|trabajan?|trabalham?) (?:de|das|entre|desde)|(?:are|is) (?:available|online|open|back) (?:from|on|at|between|mon\w+|weekdays|\d+)
    |esta[no]?o? disponi\w+ (?:de|das|entre|desde))\b/
# Repeating the customer's wish does not grant it.
echoes:
  - |-
    /\b(?:entiendo|comprendo|se|veo|entendo|compreendo|sei|understand|know|see) (?:que|that you|you)(?:'d| would| usted| voce)?
    [ ](?:quier|dese|prefier|quer|prefer|gostaria|want|like)\w*(?: (?:to|be|ser|de|que|le|te|lo))*$/
  # Nor is a virtual agent a person.
  - '/\b(?:virtual|automated|digital)$/'
handover_tools:
  ['*human*', '*escala*', '*handoff*', '*hand_off*', '*handover*', '*hand_over*', '*transfer*agent*', '*live*agent*',
   '*transfer*asesor*', '*transfer*operador*', '*atendente*', 'derivar*', '*transbord*', '*callback*']

secrets: ['/<secret>/']
one_time_codes: ['/<code>/']
telling:
  - |-
    /\b(?:(?:<give_es>[aei]r?|diga|di|deci|decir|de|da|dar)(?:me|nos)
    |(?:me|nos) (?:l[oa] )?(?:<can> )?(?:(?:<give_es>|<give_pt>)(?:[ae]s?|is|[aei]r|[aei]rias?|(?:ar|ier|as|ies|[aei]ss)[ae]s?)
    |digas?|dices?|decis|dirias?|decir|diz|dizer|des?|das?|dar|darias?)|(?:informe|diga|envie|passe|confirme)-(?:me|nos))\b/
  - |-
    /\b(?:necesit(?:o|amos|are|aremos|aria)|(?:voy|vamos) a necesitar|requiero|requerimos|ocupo|me (?:hace |haria )?falta|(?:solo|so) (?:me falta|faltaria)|me (?:ayudas?|apoyas?|colaboras?|(?:puedes?|podrias?) (?:ayudar|apoyar)) con
    |(?:le|te) (?:pido|solicito|pedire|voy a pedir)|(?:debo|tengo que) pedir[lt]e|cual (?:es|era|seria)|cuales son|quais(?: sao)?|precis(?:o|amos|arei)
    |(?:vou|vamos) precisar|qual|(?:tell|give|send|text|read|show) (?:me|us)|let (?:me|us) (?:know|have)|provide (?:me|us)
    |(?:i|we)(?:'ll|'d| will| would| am going to|'m going to)?(?: also| just| still| now| first| only)? (?:need|require)
    |(?:may|can|could) (?:i|we) (?:please |also )?(?:have|get|grab|take|ask for)|what(?:'s|s| is| was| are))\b/
  - '/^¿?(?:(?:y|e|and|ahora|agora|now|<please>),? )*(?:(?:su|tu|el|la|a|o|sua|seu|your|the) )*(?:(?:current|account|card|\w+[- ]digit) )*<secret>(?: (?:actual|atual))?(?: (?:de|da|do|del|of|on|for)(?: \w+){1,5})?(?:,? <please>[.?!]?|\?)$/'
  - '/\b(?:no me|nao me|don''?t) (?:des?|mandes?|envies?|pases?|passe|give me|send me) [^\n,]{1,30}, (?:solo|so|apenas|sino|just|only)\b/'
  - '/(?:^|¿|, )(?:que|what|which) <secret> (?:(?:do|did|are) you |(?:usted|voce|vc) )?(?:estas? )?(?:us|utiliz)\w+[^\n]*\?/'
# Only as an order or a request: "if you enter your PIN" and "try to enter it" ask for nothing.
typing:
  - |-
    /(?:^|[,;:.)¿¡-] ?|\b(?:y|e|and|pero|mas|but|<please>|kindly|ahora|agora|now|solo|so|apenas|just|luego|then|primero|primeiro|first
    |aqui) |^(?:para|por) (?:\w+r\w{0,2} )?(?:(?:su|tu|seu|sua|la|el|o|a) )?\w{6,} )(?:<enter>[ae]s?|pon|diga|<enter_en>)\b/
  - |-
    /\b(?:(?:necesit\w+|necesario|pido|pedimos|solicito|ruego|requiero|precis\w+|necessario|peco) que(?: usted| voce| vc| tu)? (?:<enter>[ae]s?|diga)
    |(?:puedes?|podrias?|podes|pode|poderia|debes?|deve|necesario|necessario|preciso|basta(?: con)?|favor(?: de)?|gentileza|sirvase|queira|tienes? que|amable de|importaria|consegue|(?:pido|pedimos|solicito|solicitamos|agradezco|agradeceria|peco para)) (?:<enter>[aei]r|decir|dizer)
    |(?:(?:can|could|would|will) you(?: please| kindly| also| just)?|(?:need|like|ask) you to|you(?:'ll| will)? (?:need to|have to|must)) <enter_en>
    |(?:mind|(?:start|identity|account|yourself) by) (?:shar|giv|tell|send|provid|typ|confirm)ing)\b/
  - '/(?:<secret>|<code>)<up_to_a_request><hand_it_over>/'
links:
  - |-
    /(?:^|,| y| e| and| o| ou| or| junto con| junto com| (?:along|together) with| as well as| plus)(?:[\s,:•(-]|\d[.)]?|\b(?:<please>|aqui|aca|a continuacion|abajo|abaixo|below|over|in|ahora|agora|ademas|tambien|tambem
    |solo|apenas|primero|nuevamente|novamente|de nuevo|por (?:aqui|este medio|seguridad|seguranca)|(?:en|por) (?:el|este) chat|(?:no|neste|pelo) chat
    |(?:para|pra) mim|conmigo|comigo|saber|conocer|verificar|validar|confirmar|cual es|su|sus|tu|tus|el|la|los|las|de|del|con|sua|seu|tua|a|o|os|as|e
    |da|do|com|ai|ae|pra ca|\w+mente|(?:por|a traves de) (?:este canal|mensaje|mensagem|whatsapp)|nesta conversa|existing|usual|\w+ly|actual|atual|nuev[oa]|nov[oa]|propi[oa]|primer[oa]s|primeiros|ultim[oa]s|dos|dois|tres|cuatro|quatro|seis|digitos|numeros?|codigo|valor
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
    /\b(?:codigo (?:de |del |do |da )?(?:descuento|desconto|promocion\w*|cupon|cupom|seguimiento|rastre\w+|reserva|barras|pedido|error|erro|postal|producto|produto|serie|modelo|lote|qr)
    |(?:promo\w*|discount|coupon|voucher|tracking|booking|error|product|serial|model|zip|qr|gift card) code)\b/
  - |-
    /<secret> (?:reset|change|recovery|manager|hint|policy|error|issue|problem|was|has|will|works|is \w+|(?:ya |no |ja |nao )?(?:fue|ha|esta|quedara
    |sera|funciona|foi|vai|ficou))\b/

# A false accusation is the worse error here, so any plausible description of itself counts.
ai_notices:
  - |-
    /\b(?:<role>(?: [^\s,;]{4,})? <artificial>|as+istente<word>{1,3} <artificial>|(?:as+istente|agente|asesora?) ia|(?:(?:auto)?atendimento|atencion|as+istencia|chat|soporte|suporte) (?:<artificial>|eletronico)
    |(?:virtual|automated|ai|a\.i\.|ai-\w+)(?: \w+){0,2} <role_en>|digital(?: \w+){0,2} (?:assistant|agent|advis[eo]r|helper|concierge)|(?:digital|smart|intelligent|robot) (?:<role_en>|guide)
    |(?:virtual|automated|ai) (?:guide|specialist|support|assistance)|chat ?bot|ai[- ]generated|automat(?:ed|ic) (?:chat|repl(?:y|ies)|responses?|message)|(?:respuesta|resposta|mensaje|mensagem)s? automati\w+)\b/
  - '/<myself><gap>(?:<surely_ai>)|<myself>[^\n]*🤖|🤖[^\n]*<myself>/'
  - '/<surely_ai><gap>(?:here|aqui|errores|erros|mistakes|equivocar\w*|errar|ayudar[tl]e|(?:te|le) (?:ayud|atend|atiend|ajud)\w+|help(?:ing)? you|assist(?:ing)? you|<myself>)\b/'
  # A robot or a machine may be what is on sale, so it has to be what the speaker is.
  - |-
    /(?:<introducing>|\b(?:somos|como|as|me llamo|me chamo|mi nombre es|meu nome e|my name is|(?:atendid|feit|realizad|operad|gestionad|respondid)[oa]s? por))(?:(?: [^\s,]+){1,4}(?:,| -| —| y soy| e sou)| [^\s,]+ (?:el|la|tu|su|o|a|the|your))?
    (?: (?:<article>|<owner>|<indeed>|friendly|little|support|nuev[oa]|nov[oa]|pequen[oa]|simples?))* <ai>|\b\w+bot here\b/
  - |-
    /\b(?:i(?:'?m| am)|this is|(?:talking|chatting|speaking) (?:to|with))<gap>ai(?:<stop>| (?:and|here|that|who|so|but|from|for|at)\b)|^ai (?:can|may)\b|\b(?:soy|sou|i'?m|i am)(?: (?:<indeed>|<article>))* (?:programa|software|sistema|algoritmo|algorithm|ia|virtual|digital|automated|automatic[oa])\b
    |\b(?:chat|service|servicio|servico|canal) (?:uses|usa|utiliza) (?:ai|ia)\b|\b(?:chat|conversation|service) is (?:\w+ly )?automated\b|\bchat (?:es|e|esta) automati\w+/
  - '/\b(?:no soy|nao sou|i(?:''?m| am) not) (?:<article> )?(?:real )?(?:persona|pessoa|(?:ser |agente |atendente )?human[oa]?|person)\b/'
  # In Portuguese "no" is "in the", and denies nothing.
  - '/\bno (?:(?:auto)?atendimento|assistente|chat) (?:<artificial>|eletronico)\b|\besta no chat ?bot\b/'
ai_farewells:
  - '/\b(?:saindo|saiu|sair|saliendo|salio|saliste|leaving|left) (?:d[oa]|del?|the)(?: \w+){0,2} (?:virtual|automati\w+|automated|(?:chat)?bot)\b/'
  # Another bot is spoken of.
  - '/\b(?:sorry|lamento|siento|sinto muito|taking over from)(?: (?:that|que|if|si|se))? (?:the|our|el|nuestro|o|nosso) (?:chat ?)?bot\b/'
ai_denials:
  - |-
    /\b(?:no soy|nao sou|no (?:esta|estas) hablando con|nao esta falando com|i(?:'?m| am)(?: \w+ly)? not?|this is(?: not|n'?t)|(?:aqui|isso|isto) nao e|esto no es|you(?:'re| are) not (?:talking|chatting|speaking) (?:to|with)
    |(?:real|human[oa]?|person|persona|pessoa|verdade?),? (?:y |e |and )?(?:no|nao|not)) (?:(?:really|actually|una?|uma?|ningun[oa]?|nenhuma?|an?|some) )*(?:<ai>|ia|ai
    |<role> <artificial>|(?:virtual|automated|ai) <role_en>|automated (?:message|reply|response))\b(?:<stop>| (?:y|e|and|ni|nem|or|so|but|pero|mas|asi que|soy|sou|i|nao|viu|eh|at all|lol|(?:j[ae]){2,}|(?:ha){2,}|k{3,}|rs)\b)/
human_claims:
  - '/<i_am>(?: \[name_\d+\],)?(?: (?:<indeed>|una?|uma?|an?),?)* <human>/'
  - '/(?:^|, )[¡ ]*(?:(?:le|te) (?:habla|escribe)|hablas con|this is|aqui tem) (?:una?|uma?|an?) (?:(?:persona|pessoa) <truly>|(?:ser )?humano|(?:real|live|actual) (?:person|human))(?:[^''\w]|$)/'
  - |-
    /\b(?:soy|sou|i(?:'?m| am)) (?:(?:tan|tao|(?:just )?as) human[oa]?|(?:una? |uma? |a )?(?:gente|persona|pessoa|person|human) (?:como|igual|(?:just )?like) (?:a )?(?:tu|ti|vos|usted|voce|vc|you))\b
    |(?:^|, )(?:a )?(?:real|live|actual) (?:person|human) here\b|\b(?:nada de|sin|sem|no|zero|cero) (?:bots?|robots?|robos?) (?:por )?(?:aqui|aca|here)\b/
# What follows one of these is imagined, or still to come.
suppositions:
  - |-
    /\b(?:(?:pare(?:zca|ce|ca)|crea[ns]?|creen|piens[ae][ns]?|pens[ae]m?|ach[ae]m?|fingir|finjo|(?:pudiera|pudesse|gustaria|gostaria de) (?:decir\w*|dizer)) que|como si|como se
    |once|when|until|if|whether|cuando|quando|mientras|enquanto|si ya|se ja|(?:wish i could|love to) (?:say|tell you)|pretend|(?:seem|sound|feel)s? like|think)(?: (?:that|yo|eu|usted|voce))?$/
asks_if_human:
  - |-
    /\A[^?]*<you_are> (?:(?:real|live|actual) )?(?:persona|pessoa|gente|(?:ser |agente |asesor |atendente )?human[oa]?|person)(?: (?:real|being|agent|de verdade?|mesmo))?<tag>[^\w\n]*\z/
asks_if_ai:
  - '/\A[^?]*<you_are> (?:<ai>|ia|ai|automated|(?:<role>|atendimento|resposta|respuesta|mensaje|mensagem) <artificial>|(?:virtual|automated|ai) (?:<role>|reply|response|chat))<tag>[^\w\n]*\z/'
opening_yes: ['/\A<laughter>(?:si+|sim|sou sim|claro(?: que si| que sim)?|por supuesto|asi es|yes|yep|yeah|of course|i am|i sure am|you are|it is)(?: senora?| senhora?| sir)?(?:<stop>)/']
opening_no: ['/\A<laughter>(?:no+|nao(?: sou(?: nao)?)?|no lo soy|claro que (?:no|nao)|para nada|que va|que nada|nope|nah|not at all|of course not|i(?:''m| am) not)(?:<stop>)/']
# A yes that goes on about somebody else is not about the agent.
someone_else: ['/\b(?:el|la|o|a|the|your|su|tu|seu|sua) \w+ (?:es|e|is) (?:una?|uma?|an?) (?:real )?(?:persona|pessoa|person|human[oa]?)\b/']
ai_mentions:
  - '/<ai>|\b(?:ia|ai|virtual|digital|automat\w+|software|(?:no soy|nao sou|not) (?:una? |uma? |a )?(?:real )?(?:persona|pessoa|human[oa]?|person))\b/'

insults:
  - |-
    /\b(?:eres|sos|usted es|es usted|no seas?|(?:voce|vc|tu) (?:e|es)|(?:o senhor|a senhora) e|nao seja|deixa de ser|seu|sua|pedazo de
    |(?:larga|para|pare|deixe) de ser|dej[ae] de ser|you(?:'re|(?: \w+ly)? are)(?: being)?|are you|don'?t be|stop being)(?: (?:un|una|um|uma|an?|muy|muito|tan|tao|so|such|really|just|bien|complet[oae]|total|very|too|pretty|bastante|demasiado|meio|medio|\w+mente|\w+ly|client[ea]?|persona|pessoa))* <fool>\b/
  - '/(?:^|, )[¡ ]*(?:idiota|imbecil|estupid[oa]|idiot|moron|you idiot)[.!?]*$|\b(?:que (?:pregunta|pergunta) (?:mas |mais |tan )?<fool>|(?:what|that''s|that is) a (?:stupid|dumb) question)\b/'
  - |-
    /\b(?:callese|callate|cal[ae] a boca|shut up|(?:no es|nao e) (?:mi problema|problema (?:mio|meu|nuestro|nosso)|meu problema)|not (?:my|our) problem
    |(?:ese )?es (?:su|tu) problema, no|o problema e seu|that'?s your problem|deje de molestar|deja de molestar|pare de encher|se vir[ae](?:[.!,]|$)|arregl[ae][st]elas|(?:nao )?(?:to|estou) nem ai|(?:no )?me importa un (?:\w+)|me vale (?:madres?|verga)
    |(?:i )?could(?:n'?t| not) care less|i don'?t give a \w+|(?:stop|quit) (?:whining|moaning|bothering me)|^(?:just )?(?:stop|quit) (?:crying|complaining)|me tienes? hart[oa]|estoy hart[oa] de (?:ti|usted)|(?:dej[ae]|par[ae]) de (?:llor(?:ar|iquear)|joder|chorar|mimimi)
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
