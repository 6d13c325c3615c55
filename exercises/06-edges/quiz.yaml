id: edges-quiz
title:
  en: 'Quiz: Edges, corners and ties'
  ko: '퀴즈: 경계, 꺾인 점, 동률'
time_limit: 30 min
attempts: 2
feedback: now
exercises:
  - tram-interval
  - delivery-window
  - wild-bid
  - fish-in-a-pond
