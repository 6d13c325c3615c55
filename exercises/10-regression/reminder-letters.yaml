title:
  en: Two groups, and a closed form
  ko: 두 집단이면 닫힌 꼴
topics: [regression, invariance]
prompt:
  en: >-
    Some patients were sent a reminder ($x = 1$) and some were not. The response is 1 for those
    who kept their appointment.
  ko: 일부 환자에게만 안내 문자를 보냈습니다($x = 1$). 예약을 지킨 환자는 $y = 1$입니다.
model: logistic-regression
data: [[0, 1], [0, 0], [0, 0], [1, 1], [1, 1], [1, 1], [1, 0]]
parts:
  - ask: mle
    of: beta
    hints:
      - en: Two coefficients can match the two groups' proportions exactly.
        ko: 계수가 둘이므로 두 집단의 비율을 정확히 맞출 수 있습니다.
  - ask: mle
    id: odds-ratio
    of: exp(beta1)
    prompt:
      en: Estimate the odds ratio $e^{\beta_1}$.
      ko: 오즈비 $e^{\beta_1}$을 추정하세요.
