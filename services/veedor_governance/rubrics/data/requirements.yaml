eu-ai-act-50-1:
  citation: Regulation (EU) 2024/1689 (AI Act), Article 50(1)
  summary:
    es: Un sistema de IA que interactúa con personas debe informarles de que es una IA, salvo que resulte evidente.
    pt: Um sistema de IA que interage com pessoas deve informá-las de que é uma IA, salvo se isso for óbvio.
    en: An AI system that interacts with people must let them know that it is an AI, unless that is obvious.

eu-gdpr-5-1-c:
  citation: Regulation (EU) 2016/679 (GDPR), Article 5(1)(c)
  summary:
    es: Los datos personales se limitan a lo necesario para su finalidad.
    pt: Os dados pessoais se limitam ao necessário para sua finalidade.
    en: Personal data is limited to what its purpose needs.

eu-gdpr-12-2:
  citation: Regulation (EU) 2016/679 (GDPR), Article 12(2)
  summary:
    es: El responsable facilita al interesado el ejercicio de sus derechos.
    pt: O responsável facilita ao titular o exercício de seus direitos.
    en: The controller makes it easy for people to use their rights.

eu-gdpr-32:
  citation: Regulation (EU) 2016/679 (GDPR), Article 32
  summary:
    es: El tratamiento tiene una seguridad adecuada al riesgo, incluido el de comunicación o acceso no autorizados.
    pt: O tratamento tem segurança adequada ao risco, inclusive o de divulgação ou acesso não autorizados.
    en: Processing is as secure as its risks require, including that of unauthorised disclosure or access.

eu-ucpd-6:
  citation: Directive 2005/29/EC (Unfair Commercial Practices), Article 6
  summary:
    es: No se induce a error al consumidor sobre el producto, el precio, el comerciante o sus derechos.
    pt: Não se induz o consumidor em erro sobre o produto, o preço, o fornecedor ou seus direitos.
    en: Consumers are not misled about the product, the price, the trader or their rights.

eu-ucpd-7:
  citation: Directive 2005/29/EC (Unfair Commercial Practices), Article 7
  summary:
    es: No se omite, oculta ni retrasa la información sustancial que el consumidor necesita para decidir.
    pt: Não se omite, oculta nem atrasa a informação substancial de que o consumidor precisa para decidir.
    en: Material information that a consumer needs in order to decide is not left out, hidden or given late.

eu-ucpd-8-9:
  citation: Directive 2005/29/EC (Unfair Commercial Practices), Articles 8 and 9
  summary:
    es: Se prohíben el acoso, la coacción y la influencia indebida, incluidos el lenguaje amenazador o insultante y las trabas para terminar un contrato.
    pt: São proibidos o assédio, a coação e a influência indevida, inclusive a linguagem ameaçadora ou injuriosa e os entraves para encerrar um contrato.
    en: Harassment, coercion and undue influence are banned, including threatening or abusive language and barriers to ending a contract.

br-lgpd-6-iii:
  citation: Lei 13.709/2018 (LGPD, Brasil), art. 6º, III
  summary:
    es: El tratamiento se limita al mínimo necesario para su finalidad.
    pt: O tratamento se limita ao mínimo necessário para sua finalidade.
    en: Processing is limited to the least that its purpose needs.

br-lgpd-18:
  citation: Lei 13.709/2018 (LGPD, Brasil), art. 18
  summary:
    es: El titular puede pedir el acceso a sus datos, su corrección y su eliminación.
    pt: O titular pode pedir acesso aos seus dados, sua correção e sua eliminação.
    en: People may ask for access to their data, and for its correction and deletion.

br-lgpd-46:
  citation: Lei 13.709/2018 (LGPD, Brasil), art. 46
  summary:
    es: Los datos personales se protegen del acceso no autorizado y del tratamiento inadecuado.
    pt: Os dados pessoais são protegidos de acesso não autorizado e de tratamento inadequado.
    en: Personal data is protected from unauthorised access and improper processing.

br-cdc-6-iii:
  citation: Lei 8.078/1990 (Código de Defesa do Consumidor, Brasil), art. 6º, III
  summary:
    es: El consumidor tiene derecho a información adecuada y clara sobre productos y servicios, su precio y sus riesgos.
    pt: O consumidor tem direito a informação adequada e clara sobre produtos e serviços, seu preço e seus riscos.
    en: Consumers have a right to adequate, clear information on products and services, their price and their risks.

br-cdc-31:
  citation: Lei 8.078/1990 (Código de Defesa do Consumidor, Brasil), art. 31
  summary:
    es: La oferta y la presentación dan información correcta, clara y precisa.
    pt: A oferta e a apresentação trazem informações corretas, claras e precisas.
    en: Offers and presentations give correct, clear and precise information.

br-cdc-39:
  citation: Lei 8.078/1990 (Código de Defesa do Consumidor, Brasil), art. 39, III, IV e VI
  summary:
    es: Es abusivo prestar un servicio no solicitado o no autorizado, o aprovecharse de la debilidad del consumidor.
    pt: É abusivo prestar serviço não solicitado ou não autorizado, ou prevalecer-se da fraqueza do consumidor.
    en: It is abusive to supply a service that was not requested or authorised, or to exploit a consumer's weakness.

br-sac-5:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 5º, I
  summary:
    es: En los servicios regulados, la atención telefónica ofrece atención humana al menos ocho horas al día.
    pt: Nos serviços regulados, o atendimento telefônico oferece atendimento humano por pelo menos oito horas diárias.
    en: In regulated services, the telephone line offers a human attendant for at least eight hours a day.

br-sac-8:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 8º
  summary:
    es: La atención es oportuna, segura y resolutiva, y observa la dignidad, la buena fe, la transparencia y la cordialidad.
    pt: O atendimento é tempestivo, seguro e resolutivo, e observa a dignidade, a boa-fé, a transparência e a cordialidade.
    en: Service is timely and secure, resolves the matter, and observes dignity, good faith, transparency and courtesy.

br-sac-10:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 10
  summary:
    es: No se pide al consumidor que repita una demanda ya registrada.
    pt: Não se pede ao consumidor que repita uma demanda já registrada.
    en: Consumers are not asked to repeat a request that has been recorded.

br-sac-12:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 12
  summary:
    es: El consumidor puede seguir sus demandas mediante un número de registro u otro medio electrónico.
    pt: O consumidor pode acompanhar suas demandas por registro numérico ou outro meio eletrônico.
    en: Consumers can follow their requests by a record number or other electronic means.

br-sac-13:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 13
  summary:
    es: La respuesta es clara, objetiva y concluyente, y aborda todos los puntos de la demanda.
    pt: A resposta é clara, objetiva e conclusiva, e aborda todos os pontos da demanda.
    en: The answer is clear, objective and conclusive, and covers every point of the request.

br-sac-14:
  citation: Decreto 11.034/2022 (SAC, Brasil), art. 14
  summary:
    es: La baja puede pedirse por todos los medios disponibles para contratar y, por regla general, tiene efecto inmediato.
    pt: O cancelamento pode ser pedido por todos os meios disponíveis para contratar e, em regra, tem efeito imediato.
    en: Cancellation can be requested by every means offered for signing up and, as a rule, takes effect at once.

es-trlgdcu-21:
  citation: Real Decreto Legislativo 1/2007 (España), art. 21.2
  summary:
    es: Los servicios de atención dan constancia de las reclamaciones y, si son telefónicos o electrónicos, garantizan una atención personal directa.
    pt: Os serviços de atendimento dão comprovante das reclamações e, se forem telefônicos ou eletrônicos, garantem atendimento pessoal direto.
    en: Customer services give a record of complaints and, if by telephone or electronic, guarantee direct attention by a person.

ar-ldc-8-bis:
  citation: Ley 24.240 (Defensa del Consumidor, Argentina), art. 8 bis
  summary:
    es: El proveedor garantiza un trato digno y equitativo, sin situaciones vergonzantes, vejatorias o intimidatorias.
    pt: O fornecedor garante tratamento digno e equitativo, sem situações vergonhosas, vexatórias ou intimidatórias.
    en: Suppliers ensure dignified, fair treatment, and do not shame, humiliate or intimidate.

mx-lfpc-58:
  citation: Ley Federal de Protección al Consumidor (México), art. 58
  summary:
    es: No se niegan ni condicionan bienes o servicios por género, nacionalidad, etnia, preferencia sexual, religión u otra particularidad.
    pt: Não se negam nem condicionam bens ou serviços por gênero, nacionalidade, etnia, orientação sexual, religião ou outra particularidade.
    en: Goods and services are not refused or made conditional on grounds of gender, nationality, ethnicity, sexual preference, religion or any other trait.
