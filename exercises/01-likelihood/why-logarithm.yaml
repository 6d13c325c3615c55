title:
  en: Why take the logarithm?
  ko: 왜 로그를 취할까
topics: [log-likelihood, bernoulli]
prompt:
  en: >-
    A mail server marked 1,200 of 2,000 messages as spam (1). At $\mu = 1/2$ the likelihood is
    $2^{-2000}$, which ordinary floating point rounds to 0.
  ko: >-
    메일 서버가 2,000통 중 1,200통을 스팸(1)으로 분류했습니다. $\mu = 1/2$에서 가능도는
    $2^{-2000}$인데, 보통의 부동소수점으로는 0이 되어 버립니다.
model: bernoulli
counts: {0: 800, 1: 1200}
parts:
  - ask: log-likelihood
    at: {mu: 1/2}
    harmless: [swapped-counts]
  - ask: choice
    id: gains
    prompt:
      en: What does the logarithm do for us?
      ko: 로그를 취하면 무엇이 좋은가요?
    options:
      - text:
          en: It turns a product into a sum.
          ko: 곱이 합으로 바뀐다.
        correct: true
        reason:
          en: A sum is differentiated term by term.
          ko: 합은 항별로 미분할 수 있습니다.
      - text:
          en: It keeps the height of the maximum.
          ko: 최댓값의 크기가 그대로이다.
        reason:
          en: 'The height changes: it becomes its logarithm.'
          ko: 최댓값은 그 로그값으로 바뀝니다.
      - text:
          en: It keeps the place of the maximum.
          ko: 최대점의 위치가 그대로이다.
        correct: true
        reason:
          en: The logarithm is increasing, so higher stays higher.
          ko: 로그는 증가함수이므로 큰 값은 여전히 큽니다.
      - text:
          en: It makes every likelihood concave.
          ko: 모든 가능도가 위로 볼록해진다.
        reason:
          en: Many become concave, but some keep several peaks.
          ko: 그런 경우가 많지만, 봉우리가 여러 개 남는 경우도 있습니다.
