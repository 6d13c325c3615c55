title:
  en: Successes and failures
  ko: 성공과 실패
lesson:
  en: |
    A Bernoulli trial gives 1 with probability $\mu$ and 0 otherwise. One formula covers both
    outcomes:

    $$p(x \mid \mu) = \mu^x (1 - \mu)^{1 - x}$$

    Multiplying over a sample only counts the factors, so the order of the data is irrelevant.
    With $N_1$ ones in $N$ trials,

    $$\ell(\mu) = N_1 \log \mu + (N - N_1) \log(1 - \mu)$$

    Each success pulls $\mu$ up and each failure pulls it down. The derivative of $\ell$, called
    the **score**, is 0 where the pulls balance. Mind the chain rule: the inner derivative of
    $1 - \mu$ is negative.

    Counting successes in batches (binomial), or trials up to a success (geometric), leads to a
    likelihood of the same shape. A factor that does not contain $\mu$ cannot move the maximum.
  ko: |
    베르누이 시행에서는 확률 $\mu$로 1이, 확률 $1 - \mu$로 0이 나옵니다. 두 경우를 하나의 식으로
    쓸 수 있습니다.

    $$p(x \mid \mu) = \mu^x (1 - \mu)^{1 - x}$$

    표본 전체에 대해 곱하면 인수의 개수만 남으므로 데이터의 순서는 상관없습니다. $N$번 중 1이
    $N_1$번 나왔다면 다음과 같습니다.

    $$\ell(\mu) = N_1 \log \mu + (N - N_1) \log(1 - \mu)$$

    성공은 $\mu$를 끌어올리고 실패는 끌어내립니다. 로그가능도의 도함수를 **스코어**라고 하며, 두
    힘이 균형을 이루는 곳에서 0이 됩니다. $1 - \mu$를 미분하면 음수가 나오므로 연쇄법칙에
    주의하세요.

    성공 횟수를 묶음으로 세거나(이항분포) 성공할 때까지의 시행 횟수를 세어도(기하분포) 가능도의
    모양은 같습니다. $\mu$가 들어 있지 않은 인수는 최대점을 옮기지 못합니다.
order:
  - 9.2.1
  - free-throws
  - any-inspection
  - lost-sign
  - seed-trays
  - claw-machine
  - stopping-rule
  - perfect-record
  - on-time-buses
