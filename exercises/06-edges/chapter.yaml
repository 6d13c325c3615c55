title:
  en: Edges, corners and ties
  ko: 경계, 꺾인 점, 동률
lesson:
  en: |
    "Set the derivative to 0" finds a smooth peak in the interior. The estimate is the highest
    point wherever it is, so sketch the likelihood first.

    - **The support depends on the parameter.** A value that makes any observation impossible has likelihood 0. The maximum is often at the edge of that cliff, at the smallest or largest observation.
    - **The range is restricted.** If the peak lies outside it, the best allowed value is on the boundary.
    - **There are corners.** A sum of absolute values has no derivative at the data. Follow the sign of the slope between them.
    - **The parameter is a whole number.** Compare $L(N)$ with $L(N - 1)$ in place of differentiating.

    The top may be flat, or two points may tie. Then every one of them is a maximum likelihood
    estimate, and you may give any.
  ko: |
    "미분해서 0으로 놓기"는 범위 안쪽의 매끄러운 봉우리를 찾는 방법입니다. 추정값은 어디에 있든
    가장 높은 점이므로, 먼저 가능도의 모양을 그려 보세요.

    - **지지집합이 모수에 따라 달라질 때.** 관측값 하나라도 나올 수 없게 만드는 모수에서는 가능도가 0입니다. 최대점은 흔히 그 절벽의 끝, 곧 가장 작거나 가장 큰 관측값에 있습니다.
    - **범위가 제한될 때.** 봉우리가 범위 밖에 있으면, 허용되는 값 중 가장 좋은 것은 경계에 있습니다.
    - **꺾인 점이 있을 때.** 절댓값의 합은 데이터가 있는 곳에서 미분할 수 없습니다. 그 사이에서 기울기의 부호를 따라가세요.
    - **모수가 정수일 때.** 미분하는 대신 $L(N)$과 $L(N - 1)$을 비교합니다.

    꼭대기가 평평하거나 두 점의 높이가 같을 수도 있습니다. 그때는 그 모두가 최대가능도
    추정값이므로 어느 것을 답해도 됩니다.
order:
  - tram-interval
  - moments-against-likelihood
  - delivery-window
  - insurance-claims
  - no-negative-mass
  - wild-bid
  - meeting-point
  - fish-in-a-pond
  - tied-populations
