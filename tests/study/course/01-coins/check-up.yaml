title: {en: Check-up, ko: 확인 퀴즈}
instructions: {en: Work alone., ko: 혼자 힘으로 푸세요.}
seed: spring-4k7q-x2m9
time_limit: 10
attempts: 2
hint_cost: 0.25
feedback: now
exercises:
  - {exercise: coin, points: 4}
  - three-points
