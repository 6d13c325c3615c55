title:
  en: From a product to its logarithm
  ko: 곱에서 로그로
topics: [normal, log-likelihood]
prompt:
  en: >-
    A lab report derives the log-likelihood of $N$ voltage readings. Write
    $S = \sum_i (x_i - \mu)^2$.
  ko: >-
    전압 측정값 $N$개의 로그가능도를 유도한 실험 보고서입니다. $S = \sum_i (x_i - \mu)^2$으로
    씁니다.
parts:
  - ask: wrong-line
    lines:
      - $p(x_i) = (2\pi\sigma^2)^{-1/2} e^{-(x_i - \mu)^2/(2\sigma^2)}$
      - $L = \prod_i (2\pi\sigma^2)^{-1/2} e^{-(x_i - \mu)^2/(2\sigma^2)}$
      - $L = (2\pi\sigma^2)^{-N/2} e^{-S/(2\sigma^2)}$
      - $\log L = (2\pi\sigma^2)^{-N/2} \cdot (-S/(2\sigma^2))$
      - en: So $\log L$ is never positive.
        ko: 따라서 $\log L$은 양수가 될 수 없다.
    wrong: 4
    reason:
      en: >-
        The logarithm of a product is a sum: the logarithm of the constant must be added. The slip
        leaves the estimate of the mean as it was, but ruins that of the variance.
      ko: >-
        곱의 로그는 합이므로 상수의 로그를 더해야 합니다. 이렇게 틀려도 평균의 추정값은
        그대로이지만 분산의 추정값은 엉망이 됩니다.
    hints:
      - en: What is $\log(a e^b)$?
        ko: $\log(a e^b)$는 무엇인가요?
