title:
  en: The right answer from a wrong slope
  ko: 틀린 기울기, 맞는 답
topics: [normal, score]
prompt:
  en: >-
    These notes on the mean height of seedlings reach the right estimate. Yet a program that
    followed their derivative uphill ran away from it.
  ko: >-
    묘목의 평균 키를 추정한 이 풀이는 답이 맞습니다. 그런데 이 도함수를 따라 올라가게 한
    프로그램은 답에서 멀어지기만 했습니다.
parts:
  - ask: wrong-line
    lines:
      - $\ell = C - \frac{1}{2\sigma^2} \sum_i (x_i - \mu)^2$
      - $\frac{\partial \ell}{\partial \mu} = \frac{1}{\sigma^2} \sum_i (\mu - x_i)$
      - $N\mu - \sum_i x_i = 0$
      - $\hat{\mu} = \bar{x}$
    wrong: 2
    reason:
      en: >-
        That is the negative of the derivative: the inner derivative brings a second minus sign.
        Setting it to 0 hides the slip.
      ko: >-
        도함수의 부호가 반대입니다. 속미분에서 음의 부호가 한 번 더 나옵니다. 0으로 놓으면 이
        실수가 가려집니다.
    hints:
      - en: If $\mu$ lies below all the data, should raising it help or harm?
        ko: $\mu$가 모든 데이터보다 작다면, $\mu$를 키우는 것이 유리할까요, 불리할까요?
