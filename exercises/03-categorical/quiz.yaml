id: categorical-quiz
title:
  en: 'Quiz: Several categories'
  ko: '퀴즈: 여러 범주'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - 9.2.2
  - lagrange-multiplier
  - equal-sides
  - hardy-weinberg
