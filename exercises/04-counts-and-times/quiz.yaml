id: counts-and-times-quiz
title:
  en: 'Quiz: Counts and waiting times'
  ko: '퀴즈: 횟수와 대기 시간'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - help-desk
  - taxi-gaps
  - pumps-still-running
