title:
  en: Completing the square
  ko: 완전제곱식 만들기
topics: [normal, log-likelihood]
prompt:
  en: >-
    A clock was found 1, 0 and −3 seconds fast on three days. Find the mean without calculus. The
    product of the three densities is a constant times $\exp(-Q(\mu)/2)$.
  ko: >-
    어떤 시계가 사흘 동안 각각 1초, 0초, −3초 빨랐습니다. 미분 없이 평균을 추정해 봅시다. 세
    밀도의 곱은 $\exp(-Q(\mu)/2)$의 상수배입니다.
model: normal
known: {sigma2: 1}
data: [1, 0, -3]
parts:
  - ask: formula
    id: quadratic
    prompt:
      en: What is the quadratic $Q(\mu)$, the sum of the three squares?
      ko: 세 제곱의 합인 이차식 $Q(\mu)$를 구하세요.
    answer: 3 mu^2 + 4 mu + 10
    variables: [mu]
    mistakes:
      - answer: 3 mu^2 - 8 mu + 10
        reason: sign-lost
        feedback:
          en: Take care with the sign of the third value.
          ko: 세 번째 값의 부호에 주의하세요.
    hints:
      - en: Exponents add when densities multiply. Each value $x$ gives $(x - \mu)^2$.
        ko: 밀도를 곱하면 지수는 더해집니다. 값 $x$마다 $(x - \mu)^2$이 하나씩 나옵니다.
  - ask: mle
    prompt:
      en: Complete the square. Where is $Q$ least, and so the likelihood highest?
      ko: 완전제곱식으로 고치세요. $Q$가 최소, 곧 가능도가 최대인 곳은 어디인가요?
    hints:
      - en: Write $Q$ as $3(\mu - m)^2 + c$.
        ko: $Q$를 $3(\mu - m)^2 + c$ 꼴로 쓰세요.
