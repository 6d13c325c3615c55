title:
  en: A programmer's derivation
  ko: 프로그래머의 유도
topics: [normal]
prompt:
  en: >-
    A program stores $N$ rainfall readings as $x_0, \dots, x_{N-1}$. Its comments derive the
    estimate of the mean, with the variance fixed at 1.
  ko: >-
    어떤 프로그램은 강우량 $N$개를 $x_0, \dots, x_{N-1}$로 저장합니다. 주석에는 분산을 1로
    고정하고 평균을 추정하는 과정이 적혀 있습니다.
parts:
  - ask: wrong-line
    lines:
      - $L = \prod_{i=0}^{N-1} p(x_i \mid \mu)$
      - $\ell = \sum_{i=1}^{N-1} \log p(x_i \mid \mu)$
      - $\sum_{i=1}^{N-1} (x_i - \hat{\mu}) = 0$
      - $\hat{\mu} = \frac{1}{N - 1} \sum_{i=1}^{N-1} x_i$
    wrong: 2
    reason:
      en: The sum starts at 1 but the data at 0, so the first reading is dropped.
      ko: 데이터는 0번부터인데 합은 1번부터여서 첫 측정값이 빠졌습니다.
    hints:
      - en: Count the terms on each line.
        ko: 각 줄에 항이 몇 개인지 세어 보세요.
