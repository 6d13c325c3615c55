id: bernoulli-quiz
title:
  en: 'Quiz: Successes and failures'
  ko: '퀴즈: 성공과 실패'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - any-inspection
  - seed-trays
  - claw-machine
  - on-time-buses
