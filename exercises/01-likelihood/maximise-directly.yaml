title:
  en: Maximise the likelihood itself
  ko: 가능도를 직접 최대화하기
topics: [likelihood, bernoulli]
prompt:
  en: >-
    Of three penalty kicks, the first and the last went in (1). This time, work without a
    logarithm.
  ko: >-
    페널티킥 세 번 중 첫 번째와 마지막이 들어갔습니다(1). 이번에는 로그를 쓰지 않고 풀어 봅시다.
model: bernoulli
data: [1, 0, 1]
parts:
  - ask: likelihood
  - ask: formula
    id: slope
    prompt:
      en: Differentiate $L$ with respect to $\mu$.
      ko: $L$을 $\mu$로 미분하세요.
    answer: 2 mu - 3 mu^2
    variables: [0 < mu < 1]
    mistakes:
      - answer: 2/mu - 1/(1 - mu)
        reason: score-for-slope
        feedback:
          en: >-
            That is the derivative of the logarithm. Here the likelihood itself is differentiated.
          ko: 로그가능도의 도함수입니다. 여기서는 가능도 자체를 미분합니다.
    hints:
      - en: Multiply the likelihood out, and differentiate it term by term.
        ko: 가능도를 전개한 뒤 항별로 미분하세요.
  - ask: choice
    id: root
    prompt:
      en: The derivative is 0 at $\mu = 0$ and at one other point. Why is 0 not the estimate?
      ko: 도함수는 $\mu = 0$과 또 다른 한 점에서 0이 됩니다. 0은 왜 추정값이 아닌가요?
    options:
      - text:
          en: The likelihood is 0 there, its lowest value.
          ko: 그곳에서 가능도는 최솟값인 0이므로
        correct: true
        reason:
          en: A zero derivative marks a minimum as readily as a maximum.
          ko: 도함수가 0인 점은 최대점일 수도, 최소점일 수도 있습니다.
      - text:
          en: A probability cannot be 0.
          ko: 확률은 0이 될 수 없으므로
        reason:
          en: 'It can: had every kick missed, 0 would be the estimate.'
          ko: 0이 될 수 있습니다. 모두 실패했다면 추정값은 0이었을 것입니다.
      - text:
          en: Of two roots, the larger is always the estimate.
          ko: 두 근 중에서는 항상 더 큰 쪽이 추정값이므로
        reason:
          en: >-
            What decides is the height of the likelihood at each root, not the size of the root.
          ko: 근의 크기가 아니라 각 근에서 가능도의 높이가 기준입니다.
  - ask: mle
    hints:
      - en: Take a factor $\mu$ out of the derivative, and find its other root.
        ko: 도함수를 $\mu$로 묶어 인수분해하고 나머지 한 근을 구하세요.
