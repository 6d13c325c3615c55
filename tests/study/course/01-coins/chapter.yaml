title: {en: Coins and dice, ko: 동전과 주사위}
order: [coin, own-coin, die, why-log]
lesson:
  en: |
    The **likelihood** is the probability of the data, read as a function of the parameter.
    For $N$ tosses with $N_1$ heads,

    $$L(\mu) = \prod_{i=1}^{N} \mu^{x_i} (1-\mu)^{1-x_i}$$

    - Take the logarithm, which has the same maximiser.
    - Set its derivative to zero, and type the result as `3/4`.

    $$\frac{N_1}{\mu} - \frac{N - N_1}{1-\mu} = 0$$
  ko: |
    **가능도**는 자료가 나올 확률을 모수의 함수로 본 것입니다.
    동전을 $N$번 던져 앞면이 $N_1$번 나왔다면 다음과 같습니다.

    $$L(\mu) = \prod_{i=1}^{N} \mu^{x_i} (1-\mu)^{1-x_i}$$

    - 로그를 취해도 최대가 되는 곳은 같습니다.
    - 도함수를 0으로 놓고, 결과를 `3/4`처럼 입력합니다.

    $$\frac{N_1}{\mu} - \frac{N - N_1}{1-\mu} = 0$$
