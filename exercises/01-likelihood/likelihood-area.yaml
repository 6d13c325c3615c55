title:
  en: The area under a likelihood
  ko: 가능도 아래의 넓이
topics: [likelihood, bernoulli]
prompt:
  en: You drop a drawing pin once, and it lands point up (1).
  ko: 압정을 한 번 떨어뜨렸더니 침이 위를 향했습니다(1).
model: bernoulli
data: [1]
parts:
  - ask: likelihood
    harmless: [sum-for-product]
  - ask: value
    id: area
    prompt:
      en: What is the area under $L(\mu)$ from 0 to 1?
      ko: 0부터 1까지 $L(\mu)$ 아래의 넓이는 얼마인가요?
    answer: 1/2
    mistakes:
      - answer: 1
        reason: likelihood-as-density
        feedback:
          en: >-
            Probabilities add up to 1 over the outcomes $x$. Nothing makes them do so over $\mu$.
          ko: 확률은 결과 $x$에 대해 더할 때 1이 됩니다. $\mu$에 대해서는 그럴 이유가 없습니다.
    hints:
      - en: 'Sketch the graph: the region is a triangle.'
        ko: 그래프를 그려 보세요. 삼각형이 나옵니다.
  - ask: choice
    id: moral
    prompt:
      en: What holds for likelihoods in general?
      ko: 가능도에 대해 일반적으로 옳은 것은 무엇인가요?
    options:
      - text:
          en: The area is never 1.
          ko: 넓이는 절대로 1이 되지 않는다.
        reason:
          en: It can be. With one normal observation, the likelihood of $\mu$ has area 1.
          ko: 1이 될 수도 있습니다. 정규분포 관측값 하나에서 $\mu$의 가능도는 넓이가 1입니다.
      - text:
          en: The area is always less than 1.
          ko: 넓이는 항상 1보다 작다.
        reason:
          en: >-
            One exponential wait of $1/2$ has the likelihood $\lambda e^{-\lambda/2}$, with area
            4.
          ko: 지수분포에서 $1/2$을 관측하면 가능도는 $\lambda e^{-\lambda/2}$이고 넓이는 4입니다.
      - text:
          en: The area need not be 1.
          ko: 넓이가 1일 필요는 없다.
        correct: true
        reason:
          en: A likelihood compares parameter values; it is not a distribution over them.
          ko: 가능도는 모수의 값들을 비교할 뿐, 모수의 확률분포가 아닙니다.
