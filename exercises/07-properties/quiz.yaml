id: properties-quiz
title:
  en: 'Quiz: How good is the estimate?'
  ko: '퀴즈: 추정값은 얼마나 믿을 만한가'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - betting-odds
  - variance-runs-low
  - information-adds
  - exit-poll
