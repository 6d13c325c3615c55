title:
  en: Cross-entropy is a log-likelihood
  ko: 교차 엔트로피는 로그가능도
topics: [regression, log-likelihood]
prompt:
  en: >-
    Each row is a message's count of suspicious words, and 1 if it was spam. A filter uses
    $\beta = (-\log 2, \log 2)$, so each word doubles the odds.
  ko: >-
    각 행은 메일에 든 의심스러운 단어의 수와 스팸 여부(스팸이면 1)입니다. 필터는
    $\beta = (-\log 2, \log 2)$를 쓰므로 단어 하나마다 오즈가 두 배가 됩니다.
model: logistic-regression
data: [[0, 0], [1, 1], [2, 0], [3, 1]]
parts:
  - ask: likelihood
    id: fit
    at: {beta: [-log(2), log(2)]}
    prompt:
      en: Find the likelihood at the filter's coefficients.
      ko: 필터의 계수에서 가능도를 구하세요.
    hints:
      - en: >-
          Turn each odds into a probability. A message that was not spam contributes its
          complement.
        ko: 오즈를 확률로 바꾸세요. 스팸이 아닌 메일에는 그 여사건의 확률을 씁니다.
  - ask: value
    id: loss
    prompt:
      en: What is the mean cross-entropy loss, in natural logarithms?
      ko: 평균 교차 엔트로피 손실을 자연로그로 구하세요.
    answer: -log(fit)/4
    mistakes:
      - answer: log(fit)/4
        reason: sign-flipped
        feedback:
          en: A loss is smaller for a better fit, and is not negative here.
          ko: 손실은 잘 맞을수록 작아지며 여기서는 음수가 아닙니다.
      - answer: -log(fit)
        reason: no-division
        feedback:
          en: That is the total loss. The question asks for its mean.
          ko: 손실의 합입니다. 문제는 평균을 묻습니다.
      - answer: -log(fit)/(4 log(2))
        reason: log-base-2
        feedback:
          en: That is in bits. Use natural logarithms.
          ko: 밑이 2인 로그를 썼습니다. 자연로그를 쓰세요.
    hints:
      - en: It is the negative log-likelihood for each message, on average.
        ko: 메일 한 통당 음의 로그가능도입니다.
