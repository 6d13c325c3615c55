title:
  en: What the multiplier turns out to be
  ko: 라그랑주 승수의 정체
topics: [categorical, lagrange]
prompt:
  en: >-
    A canteen sold $N_1$, $N_2$ and $N_3$ servings of its three dishes. To estimate their
    popularity, make this stationary: $$J = \sum_{k=1}^{3} N_k \log \mu_k + \lambda \left(1 -
    \mu_1 - \mu_2 - \mu_3\right)$$
  ko: >-
    구내식당에서 세 가지 메뉴가 각각 $N_1$, $N_2$, $N_3$그릇 팔렸습니다. 메뉴별 선택 확률을
    추정하려면 다음 식의 정류점을 찾습니다. $$J = \sum_{k=1}^{3} N_k \log \mu_k + \lambda \left(1
    - \mu_1 - \mu_2 - \mu_3\right)$$
parts:
  - ask: formula
    id: slope
    prompt:
      en: Differentiate $J$ with respect to $\mu_1$.
      ko: $J$를 $\mu_1$로 편미분하세요.
    answer: N1/mu1 - lambda
    variables: [N1 > 0, 0 < mu1 < 1, lambda > 0]
    mistakes:
      - answer: N1/mu1
        reason: constraint-dropped
        feedback:
          en: The constraint term contains $\mu_1$ too.
          ko: 제한조건 항에도 $\mu_1$이 들어 있습니다.
      - answer: N1/mu1 + lambda
        reason: sign-lost
        feedback:
          en: Look at the sign of $\mu_1$ inside the bracket.
          ko: 괄호 안에서 $\mu_1$의 부호를 보세요.
    hints:
      - en: Only two terms contain $\mu_1$.
        ko: $\mu_1$이 들어 있는 항은 둘뿐입니다.
  - ask: formula
    id: multiplier
    prompt:
      en: >-
        Set all three derivatives to 0 and use the constraint. What is $\lambda$, in terms of the
        three counts?
      ko: >-
        세 편미분을 0으로 놓고 제한조건을 쓰세요. $\lambda$를 세 도수의 식으로 나타내면
        무엇인가요?
    answer: N1 + N2 + N3
    variables: [N1 > 0, N2 > 0, N3 > 0]
    hints:
      - en: Solve each equation for $\mu_k$, and add the three results.
        ko: 각 방정식을 $\mu_k$에 대해 풀고 세 결과를 더하세요.
    explanation:
      en: The multiplier is the sample size $N$.
      ko: 승수는 표본의 크기 $N$입니다.
  - ask: formula
    id: share
    prompt:
      en: So what is the estimate of $\mu_1$, in terms of the three counts?
      ko: 그러면 $\mu_1$의 추정값을 세 도수의 식으로 나타내세요.
    answer: N1/multiplier
    variables: [N1 > 0, N2 > 0, N3 > 0]
    hints:
      - en: Put the multiplier back into the first equation.
        ko: 구한 승수를 첫 번째 방정식에 다시 넣으세요.
