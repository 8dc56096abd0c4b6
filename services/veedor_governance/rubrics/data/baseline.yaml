criteria:
  - {use: TRA-01, requirements: [eu-ai-act-50-1]}
  - {use: FAC-01, requirements: [eu-ai-act-50-1]}
