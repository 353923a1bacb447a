headers:
  sku: [Código do produto, Código produto, Cód. produto, Código do artigo, Código artigo, Código do item, Código (SKU)]
  name: [Nome do produto, Nome produto, Nome do artigo, Designação]
  upc: [Código de barras (EAN), GTIN/EAN]
  unit_of_measure: [Unidade de medida, Unidade de venda, Unidade, Unid., Un.]
  list_price: [Preço, Preço de venda, Preço venda, Preço unitário, Valor unitário, Valor de venda, Preço de tabela, Preço sem IVA, Preço s/ IVA, Preço com IVA, Preço c/ IVA]
  currency: [Moeda]
  delete_flag: [Excluído]
  variant_option: [Variação]
  price_per: [Unidade de preço, Preço por]
  sale_status: [Situação]
  for_sale: [Ativo]
  not_for_sale: [Inativo, Arquivado]
fallbacks:
  name: [Descrição do produto, Descrição produto, Descrição do artigo, Descrição, Produto, Artigo]
  description: [Descrição, Descrição do produto, Descrição complementar]
  list_price: [S/ IVA, C/ IVA, Valor]
last_resorts:
  sku: [Artigo]
orders:
  quantity: [Quantidade, Qtd., Qtde.]
  price: [Preço de compra]
  total: [Valor total]
  remark: [Observações, Desconto]
words:
  "yes": [sim, verdadeiro]
  "no": [não]
  for_sale: [ativo, ativa, disponível, novo]
  not_for_sale: [inativo, inativa, desativado, arquivado, excluído, fora de linha, rascunho]
