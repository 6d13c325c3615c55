title:
  en: A shape with no formula
  ko: 공식이 없는 형상 모수
topics: [gamma, optimisation]
prompt:
  en: >-
    These are the centimetres of rain from six storms. With the gamma shape unknown too, the score
    contains the digamma function $\psi$, and must be solved numerically.
  ko: >-
    여섯 번의 폭우에서 잰 강수량(cm)입니다. 감마분포의 형상 모수까지 모르면 스코어에 디감마함수
    $\psi$가 들어가서 수치적으로 풀어야 합니다.
model: gamma
data: [1, 2, 2, 3, 5, 11]
parts:
  - ask: mle
    of: alpha
    prompt:
      en: >-
        Solve $\log\alpha - \psi(\alpha) = s$, where $s$ is the log of the mean minus the mean of
        the logs. With only a calculator, find $s$ to four places and use $\log\alpha -
        \psi(\alpha) \approx 1/(2\alpha) + 1/(12\alpha^2)$.
      ko: >-
        평균의 로그에서 로그의 평균을 뺀 값을 $s$라 할 때 $\log\alpha - \psi(\alpha) = s$를
        푸세요. 계산기만 있다면 $s$를 소수점 아래 넷째 자리까지 구하고 $\log\alpha - \psi(\alpha)
        \approx 1/(2\alpha) + 1/(12\alpha^2)$을 쓰세요.
    tolerance: 0.02
  - ask: mle
    of: beta
    tolerance: 0.01
