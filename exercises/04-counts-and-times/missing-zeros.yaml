title:
  en: When zeros cannot be seen
  ko: 0은 관측되지 않을 때
topics: [poisson, optimisation]
prompt:
  en: >-
    A clinic counts the visits that each patient made last year. People who never came are not in
    its records, so the Poisson probabilities are divided by that of at least one visit.
  ko: >-
    병원에서 환자별로 지난해 방문 횟수를 세었습니다. 한 번도 오지 않은 사람은 기록에 없으므로,
    포아송 확률을 한 번 이상 올 확률로 나눕니다.
model:
  density: lambda^x exp(-lambda)/(x! (1 - exp(-lambda)))
  support: x = 1, 2, 3, ...
  parameters: [lambda > 0]
counts: {1: 9, 2: 6, 3: 3, 4: 1, 6: 1}
parts:
  - ask: score
  - ask: mle
    prompt:
      en: The score equation has no elementary solution. Solve it with a calculator.
      ko: 스코어 방정식은 초등함수로 풀리지 않습니다. 계산기로 풀어 보세요.
    mistakes:
      - answer: 2
        reason: truncation-ignored
        feedback:
          en: The plain average is too high, because the zeros are missing from it.
          ko: 0이 빠져 있으므로 단순 평균은 너무 큽니다.
    hints:
      - en: >-
          Rearrange the score equation as $\lambda = \bar{x}(1 - e^{-\lambda})$. Start at
          $\bar{x}$, and put each result back into the right side until four digits stop changing.
        ko: >-
          스코어 방정식을 $\lambda = \bar{x}(1 - e^{-\lambda})$ 꼴로 고치세요. $\bar{x}$에서
          시작해, 네 자리가 더 변하지 않을 때까지 결과를 우변에 다시 넣습니다.
