title:
  en: One step of Newton's method
  ko: 뉴턴 방법 한 걸음
topics: [optimisation, poisson]
prompt:
  en: >-
    A shop counts its returns on four days. Improve the guess $\lambda = 2$ by using the curvature
    as well as the slope.
  ko: >-
    가게에서 나흘 동안 반품 건수를 세었습니다. 기울기와 함께 휜 정도도 이용해 초깃값
    $\lambda = 2$를 개선해 봅시다.
model: poisson
data: [2, 5, 1, 2]
parts:
  - ask: score
    id: slope
    at: {lambda: 2}
  - ask: value
    id: curvature
    prompt:
      en: What is $\ell''(2)$?
      ko: $\ell''(2)$는 얼마인가요?
    answer: -S1/4
    mistakes:
      - answer: S1/4
        reason: sign-lost
        feedback:
          en: The score falls as $\lambda$ grows, so its slope cannot be positive.
          ko: $\lambda$가 커질수록 스코어는 작아지므로 그 기울기는 양수일 수 없습니다.
    hints:
      - en: Differentiate the score once more before you put the number in.
        ko: 스코어를 한 번 더 미분한 뒤에 값을 넣으세요.
  - ask: value
    id: step
    prompt:
      en: Where does one Newton step lead?
      ko: 뉴턴 방법으로 한 걸음 가면 어디인가요?
    answer: 2 - slope/curvature
    mistakes:
      - answer: 2 + slope/curvature
        reason: sign-lost
        feedback:
          en: That moves against the slope.
          ko: 기울기와 반대 방향으로 움직였습니다.
      - answer: xbar
        reason: maximum-for-step
        feedback:
          en: That is the maximum itself. One step comes near it, but does not reach it.
          ko: 최대점 자체를 답했습니다. 한 걸음으로는 가까이 갈 뿐 도달하지 못합니다.
    hints:
      - en: Go to where the tangent of the score crosses 0.
        ko: 스코어의 접선이 0이 되는 곳으로 가세요.
