title:
  en: Where is the lighthouse?
  ko: 등대는 어디에 있을까
topics: [optimisation, existence]
prompt:
  en: >-
    A lighthouse one kilometre offshore flashes in random directions, so the places where flashes
    strike a straight coast have a Cauchy density about the nearest point $\theta$. Two flashes
    were seen.
  ko: >-
    해안에서 1킬로미터 떨어진 등대가 아무 방향으로나 빛을 쏩니다. 빛이 곧은 해안에 닿는 위치는
    등대와 가장 가까운 지점 $\theta$를 중심으로 하는 코시분포를 따르며, 두 곳에서 관측되었습니다.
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
        Where is the likelihood highest? If several points tie, give any one of them.
      ko: >-
        가능도는 어디에서 가장 큰가요? 그런 점이 여러 개이면 하나만 답하세요.
    harmless: [sign-lost]
    hints:
      - en: Minimise the product of the denominators, as a quadratic in $\theta^2$.
        ko: 분모의 곱을 $\theta^2$에 대한 이차식으로 보고 최소화하세요.
    explanation:
      en: Midway lies a valley between two peaks. Gradient ascent started there would never move.
      ko: >-
        한가운데는 두 봉우리 사이의 골짜기입니다. 그곳에서 시작한 경사 상승법은 꼼짝도 하지
        않습니다.
