title:
  en: The variance runs low
  ko: 작게 나오는 분산
topics: [bias, normal]
prompt:
  en: >-
    A chemist repeats a titration four times. In squared distance, no centre is closer to the data
    than its own average, not even the true mean. The squared deviations from $\bar{x}$ add up to
    $(N - 1)\sigma^2$ on average.
  ko: >-
    화학자가 적정을 네 번 되풀이했습니다. 편차의 제곱합은 표본평균에서 잴 때 가장 작아서,
    참평균에서 잰 것을 넘지 않습니다. $\bar{x}$로부터의 편차 제곱합의 기댓값은
    $(N - 1)\sigma^2$입니다.
model: normal
data: [21, 24, 22, 25]
parts:
  - ask: mle
    id: variance
    of: sigma2
  - ask: formula
    id: bias
    prompt:
      en: For a sample of any size $N$, what is the bias $E[\hat{\sigma}^2] - \sigma^2$?
      ko: 크기가 $N$인 표본에서 편향 $E[\hat{\sigma}^2] - \sigma^2$은 무엇인가요?
    answer: -sigma2/N
    variables: [sigma2 > 0, N > 1]
    mistakes:
      - answer: (N - 1) sigma2/N
        reason: expectation-for-bias
        feedback:
          en: >-
            That is the expectation of the estimator. The bias is how far it is from the truth.
          ko: 추정량의 기댓값을 답했습니다. 편향은 그것과 참값의 차이입니다.
      - answer: sigma2/N
        reason: sign-flipped
        feedback:
          en: Mind the order of the subtraction. Is the estimator too high or too low on average?
          ko: 빼는 순서에 주의하세요. 이 추정량은 평균적으로 참값보다 큰가요, 작은가요?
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
