title:
  en: Normal after a logarithm
  ko: 로그를 취하면 정규분포
topics: [lognormal]
prompt:
  en: >-
    Four bacterial cultures grew by the factors below. Growth multiplies, so it is the logarithm
    of the factor that is normal.
  ko: >-
    배양 접시 네 개에서 세균 수가 아래의 배수로 늘었습니다. 증식은 곱으로 쌓이므로 배수의 로그가
    정규분포를 따릅니다.
model: lognormal
data: [2, 4, 8, 64]
parts:
  - ask: mle
    of: mu
    mistakes:
      - answer: 3
        reason: log-base-2
        feedback:
          en: >-
            That counts doublings, which are logarithms to base 2. Here log is the natural
            logarithm.
          ko: 두 배가 된 횟수, 곧 밑이 2인 로그로 계산했습니다. 여기서 log는 자연로그입니다.
    hints:
      - en: Every value is a power of 2, so its logarithm is a multiple of $\log 2$.
        ko: 모든 값이 2의 거듭제곱이므로 로그값은 $\log 2$의 정수배입니다.
    explanation:
      en: The logarithms are 1, 2, 3 and 6 times $\log 2$, and their mean is $3 \log 2$.
      ko: 로그값은 $\log 2$의 1, 2, 3, 6배이고 그 평균은 $3 \log 2$입니다.
  - ask: mle
    of: sigma2
    mistakes:
      - answer: 7/2
        reason: log-base-2
        feedback:
          en: That is the variance of the logarithms to base 2. Here log is the natural logarithm.
          ko: 밑이 2인 로그값의 분산입니다. 여기서 log는 자연로그입니다.
    explanation:
      en: The deviations are −2, −1, 0 and 3 times $\log 2$, so this is $\frac{7}{2} (\log 2)^2$.
      ko: 편차는 $\log 2$의 −2, −1, 0, 3배이므로 이 값은 $\frac{7}{2} (\log 2)^2$과 같습니다.
