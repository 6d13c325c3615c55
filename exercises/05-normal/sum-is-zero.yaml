title:
  en: A runner's lap times
  ko: 달리기 기록의 평균
topics: [normal, score]
prompt:
  en: A runner estimates her mean lap time from $N$ laps.
  ko: 한 달리기 선수가 $N$바퀴를 돈 기록으로 한 바퀴의 평균 시간을 추정합니다.
parts:
  - ask: wrong-line
    lines:
      - $\frac{\partial \ell}{\partial \mu} = \frac{1}{\sigma^2} \sum_i (x_i - \mu)$
      - $\sum_i (x_i - \hat{\mu}) = 0$
      - en: $x_i - \hat{\mu} = 0$ for every $i$
        ko: 모든 $i$에 대해 $x_i - \hat{\mu} = 0$
      - $\sum_i x_i = N\hat{\mu}$
      - $\hat{\mu} = \bar{x}$
    wrong: 3
    reason:
      en: >-
        Only the sum is 0: positive and negative deviations cancel. If each were 0, all the laps
        would be equal.
      ko: >-
        0인 것은 합뿐입니다. 양의 편차와 음의 편차가 상쇄되는 것입니다. 하나하나가 0이라면 모든
        기록이 같아야 합니다.
    hints:
      - en: Try each line on the times 61 and 63.
        ko: 기록이 61과 63일 때 각 줄이 성립하는지 보세요.
