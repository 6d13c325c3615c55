format: 1
id: week-3
student: "007"
title: "Week 3"
time_limit: "20"
hint_cost: "10%"
exercises:
  - format: "1"
    seed: "926a3ce1dd01d8747c1f"
    exercise:
      id: coin
      model: bernoulli
      parts:
        - ask: mle
          of: mu
          id: mu
        - ask: recorded
          id: choice
          points: "1"
          prompt:
            en: "Which is true?"
            ko: "옳은 것은 무엇인가요?"
          rule:
            en: "Choose one."
            ko: "하나를 고르세요."
          entry: choice
          options:
            A:
              en: Up
              ko: Up
            B:
              en: Down
              ko: Down
      data: "[1, 0, 1, 1]"
    points:
      mu: "2"
      choice: "2"
    fingerprint: "818b79e772925368"
    of: 1
