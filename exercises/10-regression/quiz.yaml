id: regression-quiz
title:
  en: 'Quiz: Regression is maximum likelihood'
  ko: '퀴즈: 회귀분석도 최대가능도'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - loss-and-noise
  - spring-stretch
  - reminder-letters
  - clean-split
