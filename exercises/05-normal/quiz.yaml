id: normal-quiz
title:
  en: 'Quiz: The normal distribution'
  ko: '퀴즈: 정규분포'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - two-score-equations
  - calibration-weight
  - {pick: 1, from: [constant-multiplied, right-answer-wrong-slope, sum-is-zero]}
