title:
  en: Only whether, never when
  ko: 언제인지는 모를 때
topics: [exponential, censoring]
prompt:
  en: >-
    Ten batteries with exponential lifetimes are left running, and checked once, 5 hours later.
    Each is found alive (1) or dead (2).
  ko: >-
    수명이 지수분포를 따르는 건전지 열 개를 켜 두고 5시간 뒤에 딱 한 번 확인했습니다. 아직 작동하면
    1, 방전되었으면 2입니다.
model:
  probabilities: [exp(-5 lambda), 1 - exp(-5 lambda)]
  parameters: [lambda > 0]
counts: {1: 4, 2: 6}
parts:
  - ask: mle
    mistakes:
      - answer: 6/50
        reason: censoring-ignored
        feedback:
          en: That has every dead battery last the full 5 hours.
          ko: 방전된 건전지가 모두 5시간을 꽉 채웠다고 본 값입니다.
      - answer: 2/5
        reason: untransformed
        feedback:
          en: >-
            That estimates the probability of lasting 5 hours. Now find the $\lambda$ that gives
            it.
          ko: 5시간을 버틸 확률의 추정값입니다. 그 확률이 나오는 $\lambda$를 구하세요.
      - answer: -log(3/5)/5
        reason: complement
        feedback:
          en: >-
            That gives the dead batteries the probability $e^{-5\lambda}$, which belongs to the
            survivors.
          ko: $e^{-5\lambda}$은 방전될 확률이 아니라 5시간을 버틸 확률입니다.
    hints:
      - en: First estimate the probability of lasting 5 hours.
        ko: 먼저 5시간을 버틸 확률을 추정하세요.
    explanation:
      en: The best fit has $e^{-5\lambda} = 4/10$, so $\hat{\lambda} = \log(5/2)/5$.
      ko: $e^{-5\lambda} = 4/10$일 때 가장 잘 맞으므로 $\hat{\lambda} = \log(5/2)/5$입니다.
