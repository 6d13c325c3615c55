title:
  en: The gradient of a quadratic form
  ko: 이차형식의 그레이디언트
topics: [matrices, score]
prompt:
  en: >-
    A tracking program climbs towards a target's mean position. Its notes derive the gradient,
    with $\Lambda$ symmetric.
  ko: >-
    추적 프로그램이 표적의 평균 위치를 향해 올라갑니다. 설계 노트에는 $\Lambda$가 대칭일 때의
    그레이디언트가 유도되어 있습니다.
parts:
  - ask: wrong-line
    lines:
      - $\ell = C - \frac{1}{2} \sum_i (x_i - \mu)^\top \Lambda (x_i - \mu)$
      - $\nabla_\mu (x_i - \mu)^\top \Lambda (x_i - \mu) = -2\Lambda (x_i - \mu)$
      - $\sum_i -2\Lambda (x_i - \mu) = -2N\Lambda (\bar{x} - \mu)$
      - $\nabla_\mu \ell = -2N\Lambda (\bar{x} - \mu)$
      - $\hat{\mu} = \bar{x}$
    wrong: 4
    reason:
      en: >-
        The factor $-1/2$ was dropped, so both the size and the sign are off. The gradient is
        $N\Lambda(\bar{x} - \mu)$.
      ko: >-
        인수 $-1/2$을 빠뜨려 크기와 부호가 모두 틀렸습니다. 그레이디언트는
        $N\Lambda(\bar{x} - \mu)$입니다.
    hints:
      - en: Follow every factor of the first line through to the end.
        ko: 첫 줄의 인수를 하나하나 끝까지 따라가 보세요.
