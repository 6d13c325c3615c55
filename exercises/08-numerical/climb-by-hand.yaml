title:
  en: Gradient ascent by hand
  ko: 손으로 하는 경사 상승법
topics: [optimisation, normal]
prompt:
  en: >-
    A robot locates a beacon from four noisy distances. It starts at $\mu = 0$ and climbs the
    log-likelihood with learning rate $\eta = 1/8$.
  ko: >-
    로봇이 잡음 섞인 거리 측정값 네 개로 송신기의 위치를 찾습니다. $\mu = 0$에서 출발해 학습률
    $\eta = 1/8$로 로그가능도를 올라갑니다.
model: normal
known: {sigma2: 1}
data: [6, 9, 7, 10]
parts:
  - ask: score
    id: slope
    at: {mu: 0}
  - ask: value
    id: first
    prompt:
      en: Where is it after one step?
      ko: 한 걸음 뒤의 위치는 어디인가요?
    answer: slope/8
    mistakes:
      - answer: -slope/8
        reason: descent
        feedback:
          en: That goes downhill. Descent is for a loss; a likelihood is climbed.
          ko: 내려가는 방향입니다. 손실은 내려가고, 가능도는 올라갑니다.
    hints:
      - en: Add the learning rate times the slope.
        ko: 학습률과 기울기의 곱을 더하세요.
  - ask: value
    id: second
    prompt:
      en: And after two?
      ko: 두 걸음 뒤에는 어디인가요?
    answer: first + N (xbar - first)/8
    mistakes:
      - answer: 2 first
        reason: stale-gradient
        feedback:
          en: The slope must be worked out afresh at each new point.
          ko: 기울기는 새 위치에서 다시 계산해야 합니다.
    hints:
      - en: Evaluate the score at the new point.
        ko: 새 위치에서 스코어를 계산하세요.
  - ask: mle
    prompt:
      en: If it keeps climbing, what point does it approach?
      ko: 계속 올라가면 어느 값에 다가가나요?
    explanation:
      en: >-
        Each step halves the distance that is left, so the climb approaches the closed-form
        estimate.
      ko: 한 걸음마다 남은 거리가 절반이 되므로, 식으로 구한 추정값에 한없이 다가갑니다.
