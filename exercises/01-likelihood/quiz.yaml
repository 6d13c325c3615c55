id: likelihood-quiz
title:
  en: 'Quiz: What a likelihood is'
  ko: '퀴즈: 가능도란 무엇인가'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - two-coins
  - likelihood-area
  - why-logarithm
  - what-the-estimate-claims
