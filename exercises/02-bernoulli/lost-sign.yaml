title:
  en: A probability above 1
  ko: 1보다 큰 확률
topics: [bernoulli, score]
prompt:
  en: >-
    Five of seven cuttings took root. A student tries to estimate the rooting probability, and
    ends with nonsense.
  ko: >-
    꺾꽂이한 가지 일곱 개 중 다섯 개가 뿌리를 내렸습니다. 한 학생이 그 확률을 추정하다가 말이 안
    되는 답을 얻었습니다.
parts:
  - ask: wrong-line
    lines:
      - $L(\mu) = \mu^5 (1 - \mu)^2$
      - $\ell(\mu) = 5 \log \mu + 2 \log(1 - \mu)$
      - $\frac{d\ell}{d\mu} = \frac{5}{\mu} + \frac{2}{1 - \mu}$
      - $5(1 - \mu) + 2\mu = 0$
      - $\hat{\mu} = \frac{5}{3}$
    wrong: 3
    reason:
      en: >-
        By the chain rule, $\log(1 - \mu)$ has derivative $-1/(1 - \mu)$. With two positive terms
        the score could never be 0 inside the range.
      ko: >-
        연쇄법칙에 따라 $\log(1 - \mu)$의 도함수는 $-1/(1 - \mu)$입니다. 두 항이 모두 양수이면
        범위 안에서 스코어가 0이 될 수 없습니다.
    hints:
      - en: As $\mu$ grows, does each term of the log-likelihood rise or fall?
        ko: $\mu$가 커질 때 로그가능도의 각 항은 커지나요, 작아지나요?
