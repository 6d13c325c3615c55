id: multivariate-quiz
title:
  en: 'Quiz: The multivariate normal'
  ko: '퀴즈: 다변수정규분포'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - gps-fixes
  - leaf-sizes
  - archery-spread
  - {pick: 1, from: [matrix-pulled-out, gradient-factor]}
