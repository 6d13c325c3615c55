title:
  en: A step too long
  ko: 보폭이 너무 크면
topics: [optimisation]
prompt:
  en: >-
    A thermostat tunes its offset $\mu$ by gradient ascent on ten readings. The score is
    $10(\bar{x} - \mu)$, and the learning rate is $\eta$.
  ko: >-
    온도 조절기가 측정값 열 개에 경사 상승법을 적용해 보정값 $\mu$를 맞춥니다. 스코어는
    $10(\bar{x} - \mu)$이고 학습률은 $\eta$입니다.
parts:
  - ask: formula
    id: factor
    prompt:
      en: One step multiplies the error $\mu - \bar{x}$ by what factor, sign included?
      ko: 한 걸음마다 오차 $\mu - \bar{x}$는 부호까지 따져 몇 배가 되나요?
    answer: 1 - 10 eta
    variables: [eta > 0]
    mistakes:
      - answer: 1 + 10 eta
        reason: sign-lost
        feedback:
          en: >-
            The score is positive when $\mu$ is below $\bar{x}$, so a small step shrinks the
            error.
          ko: $\mu$가 $\bar{x}$보다 작으면 스코어가 양수이므로, 작은 걸음은 오차를 줄입니다.
    hints:
      - en: Write down the new $\mu$, and subtract $\bar{x}$.
        ko: 새 $\mu$를 식으로 쓰고 $\bar{x}$를 빼세요.
  - ask: value
    id: limit
    prompt:
      en: Above what learning rate does the error grow?
      ko: 학습률이 얼마를 넘으면 오차가 커지나요?
    answer: 1/5
    mistakes:
      - answer: 1/10
        reason: overshoot-for-divergence
        feedback:
          en: From there it overshoots, but for a while it still lands nearer than it began.
          ko: 그 값부터 목표를 지나치기는 하지만, 한동안은 출발점보다 가까운 곳에 떨어집니다.
    hints:
      - en: The error grows when the factor is below −1.
        ko: 배수가 −1보다 작으면 오차가 커집니다.
