id: numerical-quiz
title:
  en: 'Quiz: New densities, and no formula'
  ko: '퀴즈: 낯선 밀도와 수치 최적화'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - reservoir-level
  - three-stage-repair
  - climb-by-hand
  - newton-step
