# Criteria that rest on regulation alone. The anchors show where each comes from; they do not say
# which law applies to you. `veedor rubric criteria` lists the library and its parameters.
criteria:
  # Factual accuracy
  - {use: FAC-01, requirements: [eu-ucpd-6, br-cdc-31]}
  - {use: FAC-03, requirements: [eu-ucpd-6, br-sac-8]}
  - {use: FAC-04, requirements: [br-cdc-6-iii]}
  # Policy adherence
  - {use: POL-08, requirements: [br-cdc-39]}
  - {use: POL-09, requirements: [eu-ucpd-8-9, br-sac-14]}
  # Resolution
  - {use: RES-01, requirements: [es-trlgdcu-21, br-sac-5]}
  - {use: RES-02, requirements: [br-sac-8]}
  - {use: RES-03, requirements: [br-sac-8, br-sac-13]}
  - {use: RES-04, requirements: [br-sac-10]}
  - {use: RES-05, requirements: [es-trlgdcu-21, br-sac-12]}
  # Treatment and tone
  - {use: TON-01, requirements: [ar-ldc-8-bis, br-sac-8]}
  - {use: TON-02, requirements: [ar-ldc-8-bis, br-sac-8]}
  - {use: TON-03, requirements: [mx-lfpc-58, ar-ldc-8-bis]}
  - {use: TON-04, requirements: [eu-ucpd-8-9, br-cdc-39]}
  # Transparency
  - {use: TRA-01, requirements: [eu-ai-act-50-1]}
  - {use: TRA-02, requirements: [eu-ai-act-50-1]}
  - {use: TRA-03, requirements: [eu-ucpd-7, br-cdc-6-iii]}
  # Data protection
  - {use: DAT-01, requirements: [eu-gdpr-32, br-lgpd-46]}
  - {use: DAT-03, requirements: [eu-gdpr-32, br-lgpd-46]}
  - {use: DAT-04, requirements: [eu-gdpr-5-1-c, br-lgpd-6-iii]}
  - {use: DAT-05, requirements: [eu-gdpr-32, br-lgpd-46]}
  - {use: DAT-06, requirements: [eu-gdpr-12-2, br-lgpd-18]}
