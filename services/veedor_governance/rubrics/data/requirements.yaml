eu-ai-act-50-1:
  citation: Regulation (EU) 2024/1689 (AI Act), Article 50(1)
  summary: {es: Las personas deben saber que interactúan con una IA., pt: As pessoas devem saber que interagem com uma IA., en: People must be told that they are dealing with an AI.}
