title:
  en: Right answers, wrong working
  ko: 답은 맞지만 틀린 풀이
topics: [normal, score]
prompt:
  en: >-
    These notes on the heights of seedlings reach the right estimates. Yet a program that climbed
    by their derivatives never found the top. Write $S = \sum_i (x_i - \mu)^2$.
  ko: >-
    묘목의 키를 다룬 이 풀이는 추정값이 맞습니다. 그런데 이 도함수들을 따라 올라가게 한 프로그램은
    꼭대기에 닿지 못했습니다. $S = \sum_i (x_i - \mu)^2$으로 씁니다.
parts:
  - ask: wrong-line
    lines:
      - $\ell = -\frac{N}{2} \log(2\pi\sigma^2) - \frac{S}{2\sigma^2}$
      - $\frac{\partial \ell}{\partial \mu} = \frac{1}{\sigma^2} \sum_i (x_i - \mu)$
      - $\hat{\mu} = \bar{x}$
      - $\frac{\partial \ell}{\partial \sigma^2} = \frac{N}{2\sigma^2} - \frac{S}{2\sigma^4}$
      - $\hat{\sigma}^2 = \frac{1}{N} \sum_i (x_i - \bar{x})^2$
    wrong: 4
    reason:
      en: >-
        That is the negative of the derivative, as if it came from $-\ell$. Setting it to 0 hides
        the slip, but a climber who follows it goes downhill.
      ko: >-
        $-\ell$을 미분한 것처럼 도함수의 부호가 반대입니다. 0으로 놓으면 이 실수가 가려지지만, 이
        기울기를 따라가면 내려가게 됩니다.
    hints:
      - en: Try a parameter far too small, and then far too large. Does each derivative point back?
        ko: 모수에 아주 작은 값과 아주 큰 값을 넣어 보세요. 각 도함수는 꼭대기 쪽을 가리키나요?
