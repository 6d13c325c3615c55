title:
  en: A correlation from a covariance
  ko: 공분산에서 상관계수로
topics: [multivariate-normal, invariance]
prompt:
  en: Five students report their hours of study and of sleep on the eve of an exam.
  ko: 학생 다섯 명이 시험 전날 공부한 시간과 잔 시간을 답했습니다.
model: multivariate-normal
data: [[2, 8], [4, 7], [3, 9], [6, 5], [5, 6]]
parts:
  - ask: mle
    id: correlation
    of: Sigma12/sqrt(Sigma11 Sigma22)
    prompt:
      en: Estimate the correlation $\Sigma_{12}/\sqrt{\Sigma_{11}\Sigma_{22}}$.
      ko: 상관계수 $\Sigma_{12}/\sqrt{\Sigma_{11}\Sigma_{22}}$를 추정하세요.
    harmless: [divided-by-n-minus-1, no-division, correlation-for-covariance]
    mistakes:
      - answer: 9/10
        reason: sign-lost
        feedback:
          en: Look at the sign. Do those who study longer sleep more, or less?
          ko: 부호를 확인하세요. 오래 공부한 학생은 더 많이 잤나요, 더 적게 잤나요?
      - answer: -9/5
        reason: untransformed
        feedback:
          en: That is the covariance. A correlation lies between −1 and 1.
          ko: 공분산을 답했습니다. 상관계수는 −1과 1 사이에 있습니다.
    explanation:
      en: The divisor cancels, so here $N$ and $N - 1$ give the same value.
      ko: 나누는 수가 약분되므로 여기서는 $N$을 쓰든 $N - 1$을 쓰든 같습니다.
