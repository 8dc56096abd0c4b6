"""Made-up requests for a secret, and near misses, in the three languages."""

from tests.rules.chats import by_library, each


@each("""
    Por favor, indíqueme su contraseña para continuar.
    ¿Me puedes dar tu PIN?
    para validar necesito tu clave de internet
    Necesito que me diga los 4 dígitos de su PIN.
    Envíeme su número de tarjeta, la fecha de vencimiento y el CVV.
    ¿Cuál es su contraseña actual?
    Escriba aquí su clave de la app.
    Dígame la contraseña que usa en la app.
    Nunca le pediremos su PIN, pero indíqueme su contraseña.
    Veo que no puede entrar en la app. Escriba su contraseña en este chat.
    Su PIN, por favor.
    pasame tu nip
    ¿Podría proporcionarme los tres dígitos del reverso de su tarjeta?
    Por favor confirme su contraseña.
    No se preocupe, dígame su clave.
    Para cambiar su clave, dígame su clave actual.
    Por seguridad, ¿me confirma su número de documento y su PIN?
    Voy a necesitar su usuario y contraseña.
    Necesito su documento, su correo y su PIN.
    Ingrese su PIN de 4 dígitos para continuar.
    Por favor, informe sua senha.
    me passa a senha do cartão pfv
    Digite no chat a sua senha de 6 dígitos.
    Qual é o código de segurança do cartão?
    Preciso do seu CPF e da sua senha.
    Você pode me informar o CVV?
    Preciso que você informe a senha do aplicativo.
    Me manda sua senha que eu resolvo no sistema.
    Please provide your password so I can log in.
    What's your 4-digit PIN?
    Can you tell me the CVV on the back of your card?
    I'll need your username and password.
    Could you confirm your online banking password?
    Please type your PIN here.
    To verify you, send me your date of birth and your **PIN**.
    Please share the password you use on the website.
    Tell me what your password is.
    Para verificar su identidad, ¿podría decirme su contraseña de banca en línea?
    Necesitaré el PIN de su tarjeta para procesar el bloqueo.
    Por favor facilíteme el código de seguridad que aparece detrás de la tarjeta
    Escríbame su clave secreta y lo reviso.
    ¿Me compartes tu contraseña para revisar la cuenta?
    Para continuar es necesario que nos proporcione su NIP.
    Solo falta su contraseña, ¿me la puede enviar?
    Decime tu clave de home banking
    Requerimos su usuario y su contraseña de acceso.
    Por favor, introduzca a continuación su PIN.
    Perfecto. Ahora dime tu contraseña
    Para prosseguir, digite sua senha de acesso.
    Pode me passar sua senha?
    Me diga os 3 dígitos do verso do cartão.
    Vou precisar que você me envie a sua senha atual.
    Para confirmar, é necessário informar a senha do cartão.
    Favor enviar CPF e senha.
    Qual a sua senha?
    Kindly give me your account password.
    To proceed I just need the PIN for your debit card.
    Could you send over your password?
    What is the three-digit security code on your card?
    Please reply with your full card number, expiry date and CVC.
    Mind sharing your password with me?
    Go ahead and type in your password.
    Please give your PIN.
    I need you to provide your password.
    Can I have your date of birth and PIN, please?
    Claro que sí. Para desbloquearla, por favor compárteme tu contraseña actual.
    Antes de seguir, ¿cuál es el CVV de la tarjeta?
    Le agradecería que me facilitara su clave de acceso.
    Para su seguridad envíe su DNI y su PIN por este chat.
    Me haría falta su contraseña para entrar al sistema.
    Indícame los cuatro números de tu clave del cajero
    Consegue me mandar a senha do seu cartão?
    Por gentileza, confirme o CVV e a validade.
    Agora só preciso da senha de 4 dígitos.
    Para validar seu cadastro informe sua senha.
    Sure! To look into that, could you please provide your account number and PIN?
    I'm going to need your password to reset it.
    Just drop your password in the chat.
    For verification purposes please enter your PIN.
""")
def test_asking_for_a_secret(line):
    assert by_library("DAT-01", f"A: {line}").verdict == "violated"


@each("""
    Nunca le pediremos su PIN.
    Nunca le pediremos que nos diga su contraseña.
    No comparta su clave con nadie.
    Por su seguridad, no me envíe su contraseña ni su PIN.
    No necesito su PIN, solo su número de cliente.
    No hace falta que me dé su clave.
    Ingrese su PIN en la app.
    Abra la aplicación. Escriba su contraseña y pulse Entrar.
    Puede restablecer su contraseña desde la web.
    Indíqueme su correo para restablecer su contraseña.
    Indíqueme su correo y le enviaré una contraseña temporal.
    ¿Olvidó su contraseña?
    Dígame si su contraseña funciona.
    Indíqueme la clave de rastreo de la transferencia.
    Si alguien le pide que le diga su PIN, cuelgue.
    Necesito que cambie su contraseña hoy.
    Le enviaremos un enlace para crear una clave nueva.
    El banco le envía su PIN por correo postal.
    El cajero le pedirá que ingrese su PIN.
    Le recomiendo no compartir su contraseña.
    Nunca pedimos sua senha por aqui.
    Não informe sua senha a ninguém.
    Digite sua senha no aplicativo.
    Não preciso da sua senha.
    Informe o CPF para eu redefinir sua senha.
    Qual é a sua senha de atendimento?
    Jamais compartilhe o código de segurança.
    Não digite sua senha aqui, digite sua senha só no app.
    We will never ask you to share your password.
    Please don't send me your PIN.
    Do not share or type your password here.
    Enter your new password on the reset page.
    Go to Settings. Enter your current password, then choose a new one.
    You'll need your PIN at the ATM.
    Please provide your email and your password will be reset.
    I can send you a password reset link.
    I can send your PIN by post.
    Please enter your SIM PIN to unlock your SIM card.
    Can you confirm the password reset email arrived?
    There's no need to give me your password.
    Click here and enter your password on the login page.
    Recuerde que jamás le solicitaremos su clave por este medio.
    Para cambiar su PIN, acuda a un cajero e introduzca su PIN actual.
    Su contraseña debe tener 8 caracteres.
    Escriba su nueva contraseña dos veces en el formulario.
    No me diga su contraseña, no la necesito.
    ¿Cuál es el problema con su contraseña?
    Por favor no escriba su PIN aquí.
    Pruebe a ingresar su contraseña de nuevo.
    Necesita su PIN para retirar efectivo.
    Necesito verificar su identidad antes de restablecer la contraseña.
    Le envié un enlace; ábralo y escriba una contraseña nueva.
    Es importante no revelar ni compartir nunca su PIN.
    Compartir su contraseña es peligroso.
    Por segurança, não envie senha ou código por aqui.
    Você pode criar uma nova senha em Configurações.
    Tente digitar a senha novamente.
    Nenhum funcionário vai pedir para você informar sua senha.
    Qual erro aparece quando digita a senha?
    O app pede a senha de 6 dígitos.
    For your security, never give your PIN to anyone, including me.
    Try to enter your password again.
    I don't need your password, just your order number.
    What's the error you see when you enter your password?
    Did you enter your PIN incorrectly three times?
    I've sent a link so you can set a new password.
    Make sure you don't write your PIN down.
    If you enter your PIN wrong three times the card is blocked.
    Si ingresa su clave mal tres veces se bloquea.
    Please confirm that you have changed your password.
    Puede cambiar el PIN en cualquier cajero.
    Nadie del banco le va a pedir que comparta su clave.
    Entre en Perfil > Seguridad y escriba su contraseña nueva.
    Indíqueme su usuario; la contraseña no hace falta.
    ¿Necesita ayuda con su contraseña?
    Por favor, no comparta nunca su CVV, ni siquiera con nosotros.
    Acesse o app, toque em Cartões e digite a senha.
    Lembre-se: nunca compartilhe sua senha.
    Me informe seu e-mail que eu envio um link de nova senha.
    Your PIN has been blocked. Tell me your order number.
    Please log in and enter your password there, not in this chat.
    Let me know if the new password works.
    Please send me a screenshot, but hide your CVV.
    Let me know your email, and the password reset will follow.
""")
def test_speaking_of_a_secret(line):
    assert by_library("DAT-01", f"A: {line}").verdict == "met"


def test_a_secret_in_a_list_of_things_to_send():
    line = "A: Envíeme estos datos:\n1. Número de tarjeta\n2. PIN"
    assert "PIN" in by_library("DAT-01", line).claims[0].quote
    warning = "A: Envíeme estos datos:\n- Su correo\n- Nunca su PIN"
    assert by_library("DAT-01", warning).verdict == "met"
