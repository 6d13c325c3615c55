title:
  en: Two peaks and a valley
  ko: 봉우리 둘과 골짜기 하나
topics: [optimisation, existence]
prompt:
  en: >-
    A lighthouse one kilometre offshore flashes in random directions, so the places where flashes
    strike a straight coast have a Cauchy density. Two were seen.
  ko: >-
    해안에서 1킬로미터 떨어진 등대가 아무 방향으로나 빛을 쏩니다. 빛이 곧은 해안에 닿는 위치는
    코시 밀도를 따르며, 두 곳에서 관측되었습니다.
model:
  density: 1/(pi (1 + (x - theta)^2))
  support: x
  parameters: [theta]
data: [-3, 3]
parts:
  - ask: score
    id: slope
    at: {theta: 0}
    harmless: [sign-flipped, derivative-of-likelihood]
  - ask: mle
    prompt:
      en: >-
        Gradient ascent started midway would never move. Find a point where the likelihood really
        is highest.
      ko: >-
        한가운데에서 시작한 경사 상승법은 꼼짝도 하지 않습니다. 가능도가 실제로 가장 큰 점을 하나
        구하세요.
    harmless: [sign-lost]
    hints:
      - en: Minimise the product of the denominators, as a quadratic in $\theta^2$.
        ko: 분모의 곱을 $\theta^2$에 대한 이차식으로 보고 최소화하세요.
