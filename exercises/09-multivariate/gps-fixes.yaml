title:
  en: A mean with a known covariance
  ko: 공분산을 알 때의 기댓값
topics: [multivariate-normal]
prompt:
  en: >-
    A receiver reports its position (east, north) several times. Its maker states the covariance
    of the errors.
  ko: >-
    수신기가 자신의 위치(동, 북)를 여러 번 알려 줍니다. 오차의 공분산은 제조사가 밝혀 두었습니다.
model: multivariate-normal
known: {Sigma: [[4, 1], [1, 2]]}
draw: {n: 3..5, mu: [2..8, 2..8], decimals: 0}
parts:
  - ask: mle
  - ask: choice
    id: other
    prompt:
      en: The maker revises the covariance. What happens to the estimate?
      ko: 제조사가 공분산을 수정했습니다. 추정값은 어떻게 되나요?
    options:
      - text:
          en: It stays exactly where it was.
          ko: 변하지 않는다.
        correct: true
        reason:
          en: The precision matrix is invertible, so it cancels from the score equation.
          ko: 정밀도 행렬은 역행렬이 있으므로 스코어 방정식에서 소거됩니다.
      - text:
          en: It moves towards the more precise axis.
          ko: 더 정밀한 축 쪽으로 움직인다.
        reason:
          en: Every fix has the same covariance, so none gains weight over another.
          ko: 모든 측정의 공분산이 같으므로 어느 측정도 비중이 커지지 않습니다.
      - text:
          en: It changes only if the correlation does.
          ko: 상관관계가 바뀔 때만 달라진다.
        reason:
          en: Multiply the score equation by the covariance, and see what is left.
          ko: 스코어 방정식에 공분산 행렬을 곱하고 무엇이 남는지 보세요.
