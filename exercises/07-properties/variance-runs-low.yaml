title:
  en: The variance runs low
  ko: 작게 나오는 분산
topics: [bias, normal]
prompt:
  en: >-
    A chemist repeats a titration four times. The data always lies closer to its own average than
    to the true mean: the squared deviations from $\bar{x}$ add up to $(N - 1)\sigma^2$ on
    average.
  ko: >-
    화학자가 적정을 네 번 되풀이했습니다. 데이터는 언제나 참평균보다 자신의 평균에 더 가깝습니다.
    $\bar{x}$로부터의 편차 제곱합의 기댓값은 $(N - 1)\sigma^2$입니다.
model: normal
data: [21, 24, 22, 25]
parts:
  - ask: mle
    id: variance
    of: sigma2
  - ask: formula
    id: bias
    prompt:
      en: For a sample of any size $n$, what is the bias $E[\hat{\sigma}^2] - \sigma^2$?
      ko: 크기가 $n$인 표본에서 편향 $E[\hat{\sigma}^2] - \sigma^2$은 무엇인가요?
    answer: -sigma2/n
    variables: [sigma2 > 0, n > 1]
    mistakes:
      - answer: (n - 1) sigma2/n
        reason: expectation-for-bias
        feedback:
          en: >-
            That is the expectation of the estimator. The bias is how far it is from the truth.
          ko: 추정량의 기댓값을 답했습니다. 편향은 그것과 참값의 차이입니다.
    hints:
      - en: The estimator is that sum of squares divided by the sample size.
        ko: 추정량은 그 제곱합을 표본의 크기로 나눈 것입니다.
  - ask: value
    id: unbiased
    prompt:
      en: Rescale your estimate to remove the bias.
      ko: 편향이 없어지도록 추정값을 보정하세요.
    answer: variance N/(N - 1)
    hints:
      - en: Divide the sum of squares by what makes its expectation the variance.
        ko: 기댓값이 분산이 되도록 제곱합을 알맞은 수로 나누세요.
