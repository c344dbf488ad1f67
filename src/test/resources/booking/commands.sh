#!/bin/sh
# Commands for Test, as of 25 Dec 2026. Run each on its date.
# A line that would start a bill or change anything is commented out. Remove its "# " to turn it on.

# --- 25 Dec, 00:00 UTC (overdue): Check or request AWS quota: 1 instance of ml.p5.48xlarge endpoint in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Jan, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-east-2 --service-code sagemaker --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE first.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code sagemaker --quota-code "${QUOTA_CODE:?}" --desired-value 1

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: P6e-gb200 Capacity Blocks in us-east-1-dfw-2a
# The provider does not state this machine's vCPUs, so ask how many it needs. The plan does not know your quota; enter it under Prices. It must be granted by 11 Jan, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-east-1 --service-code ec2 --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE and VCPUS first.
# aws service-quotas request-service-quota-increase --region us-east-1 --service-code ec2 --quota-code "${QUOTA_CODE:?}" --desired-value "${VCPUS:?}"

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: 192 vCPUs of On-Demand G and VT in us-east-1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 27 Jan, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-1 --service-code ec2 --quota-code L-DB2E81BA
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-1 --service-code ec2 --quota-code L-DB2E81BA --desired-value 192

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: 1 instance of ml.p5.48xlarge training plan in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Feb, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-east-2 --service-code sagemaker --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE first.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code sagemaker --quota-code "${QUOTA_CODE:?}" --desired-value 1

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: 384 vCPUs of P5 Capacity Blocks in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. Your account and your organization each have this quota, and both start at 0. It must be granted by 11 Jan, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-DA6814F2
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-DA6814F2 --desired-value 384
# Shows your organization's quota, which applies as well.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-8131B2C6
# CHANGES YOUR ACCOUNT. Asks for as much for the organization. Add what its other accounts hold at the same time.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-8131B2C6 --desired-value 384

# --- 25 Dec, 09:00 UTC: Check or request Azure quota: 96 vCPUs of ND_H100_v5 family in eastus
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 20 Jan, and a week is assumed for the answer.
# Lists the quotas, with their names.
az vm list-usage --location eastus --query '[].[name.value,limit]' --output tsv
# CHANGES YOUR ACCOUNT. Asks for this many vCPUs in all. Set QUOTA_NAME and SUBSCRIPTION_ID first.
# az quota update --resource-name "${QUOTA_NAME:?}" --scope /subscriptions/"${SUBSCRIPTION_ID:?}"/providers/Microsoft.Compute/locations/eastus --limit-object value=96

# --- 25 Dec, 09:00 UTC: Booking is open for Azure block of 1 Feb
# Azure Capacity block: 1 × Standard_ND96isr_H100_v5 in eastus, 1 Feb to 3 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: Unknown.
# Shows the zones in which this size can be reserved. Azure lists no offers.
az vm list-skus --location eastus --size Standard_ND96isr_H100_v5 --all

# --- 25 Dec, 09:00 UTC: Booking is open for GCP calendar reservation for on-calendar
# GCP Calendar mode: 2 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $3,993.60.
# Asks where and when there is room, up to two days later than planned.
gcloud compute advice calendar-mode --region=us-central1 --machine-type=a3-highgpu-8g --vm-count=2 --start-time-range=from=2027-02-10T00:00:00Z,to=2027-02-12T00:00:00Z --duration-range=min=172800s,max=172800s --format=json

# --- 25 Dec, 09:00 UTC: Booking is open for AWS future reservation of 1 Feb
# AWS Future reservation: 1 × g6e.48xlarge in us-east-1, 1 Feb to 15 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: Unknown.

# --- 25 Dec, 09:00 UTC: Booking is open for AWS block extension for tune
# AWS Capacity Block: 1 × p5.48xlarge in us-east-2, 6 Jan to 8 Jan. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $2,292.34.
# Lists the extensions on offer.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-duration-hours 48 --output json

# --- 25 Dec, 09:00 UTC: Booking is open for Training plan for managed
# SageMaker training plan: 1 × p5.48xlarge in us-east-2, 1 Feb to 3 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $2,636.19.
# Lists the plans on offer for training jobs, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-01T11:30:00Z --end-time-before 2027-02-05T11:30:00Z --target-resources training-job --output json
# If the work runs on HyperPod, choose among these instead.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-01T11:30:00Z --end-time-before 2027-02-05T11:30:00Z --target-resources hyperpod-cluster --output json

# --- 25 Dec, 09:00 UTC: Booking is open for AWS block of 11 Jan
# AWS Capacity Block: 1 × u-p6e-gb200x72 in us-east-1-dfw-2a, 11 Jan to 12 Jan. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $18,285.70.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-1 --ultraserver-type u-p6e-gb200x72 --ultraserver-count 1 --capacity-duration-hours 24 --start-date-range 2027-01-11T11:30:00Z --end-date-range 2027-01-14T11:30:00Z --all-availability-zones --output json

# --- 26 Dec, 12:00 UTC: Confirm that payment cleared for AWS block for tune
# AWS Capacity Block: 1 × p5.48xlarge in us-east-2, 4 Jan to 6 Jan. AWS releases it if it is unpaid after 12 hours. Its state should be scheduled. Amount: $2,292.34.
# Shows its state.
aws ec2 describe-capacity-reservations --region us-east-2 --capacity-reservation-ids cr-0123456789abcdef0 --output json

# --- 28 Dec, 23:00 UTC: Confirm that GCP calendar reservation of 20 Feb was approved
# GCP Calendar mode: 1 × a3-highgpu-8g in us-central1, 20 Feb to 21 Feb. A request can still be declined, and holds nothing until it is approved. Amount: $998.40.
# Lists your future reservations and their states.
gcloud compute future-reservations list --format=json

# --- 31 Dec, 12:00 UTC: Buy cud
# GCP Committed use discount, 1 × a3-highgpu-8g in us-central1 for 1 year. Its term starts at the next midnight, Pacific time. Every hour of the term is owed, used or not. It cannot be cancelled. Amount: $537,720.98.
# Shows one machine's vCPUs, memory and GPUs. Multiply each by 1.
gcloud compute machine-types list --filter=name=a3-highgpu-8g --limit=1 --format=json
# STARTS A BILL. Buys the whole term, attached to a reservation of the same machines. Set COMMITMENT_TYPE, VCPUS, MEMORY, GPUS, RESERVATION and ZONE first.
# gcloud compute commitments create gpuplan-cud --region=us-central1 --plan=12-month --type="${COMMITMENT_TYPE:?}" --resources=vcpu="${VCPUS:?}",memory="${MEMORY:?}"GB --resources-accelerator=type=nvidia-h100-80gb,count="${GPUS:?}" --existing-reservation=name="${RESERVATION:?}",zone="${ZONE:?}"

# --- 1 Jan, 00:00 UTC: Set a budget alert at AWS
# The plan expenses $174,469.07 + ? there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Emails you at 80% of the plan's figure, with prepaid fees spread over their use. Set ACCOUNT_ID, AMOUNT and EMAIL first.
# aws budgets create-budget --account-id "${ACCOUNT_ID:?}" --budget BudgetName=gpuplan-test,BudgetType=COST,TimeUnit=CUSTOM,'CostTypes={UseAmortized=true},TimePeriod={Start='2027-01-01T00:00:00Z,End=2027-04-01T00:00:00Z'},BudgetLimit={Unit=USD,Amount='"${AMOUNT:?}"'}' --notifications-with-subscribers 'Notification={NotificationType=ACTUAL,ComparisonOperator=GREATER_THAN,Threshold=80},Subscribers=[{SubscriptionType=EMAIL,Address='"${EMAIL:?}"'}]'

# --- 1 Jan, 00:00 UTC: Set a budget alert at Azure
# The plan expenses $157,517.50 + ? there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Makes the budget. Add whom to alert in the portal, since this command cannot. Set AMOUNT first.
# az consumption budget create --budget-name gpuplan-test --category cost --amount "${AMOUNT:?}" --time-grain quarterly --start-date 2027-01-01 --end-date 2027-04-01

# --- 1 Jan, 00:00 UTC: Set a budget alert at GCP
# The plan expenses $139,358.71 there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Emails the billing administrators at 80% of the plan's figure, and at all of it. Set BILLING_ACCOUNT first.
# gcloud billing budgets create --billing-account="${BILLING_ACCOUNT:?}" --display-name=gpuplan-test --budget-amount=139359USD --start-date=2027-01-01 --end-date=2027-03-31 --threshold-rule=percent=0.8 --threshold-rule=percent=1.0

# --- 1 Jan, 00:00 UTC: Buy azure-plan
# Azure Savings plan, $10.00 an hour for 1 year. Its term starts when it is bought. Every hour of the term is owed, used or not. Amount: $87,600.00.
# STARTS A BILL. Buys the whole term. Set SUBSCRIPTION_ID first.
# az billing-benefits savings-plan-order-aliases create --order-alias-name gpuplan-azure-plan --display-name gpuplan-azure-plan --sku Compute_Savings_Plan --term P1Y --applied-scope-type Shared --billing-scope-id /subscriptions/"${SUBSCRIPTION_ID:?}" --commitment '{amount:10,currency-code:USD,grain:Hourly}' --billing-plan P1M

# --- 1 Jan, 00:00 UTC: Buy azure-ri
# Azure Reserved instance, 1 × Standard_ND96isr_H100_v5 in eastus for 1 year. Its term starts when it is bought. Every hour of the term is owed, used or not. Refunds are capped at $50,000 in 12 months, and one bought from 1 Feb 2027 cannot be exchanged. Amount: $551,221.00.
# Prices the order, and gives it an id. Set SUBSCRIPTION_ID first.
az reservations reservation-order calculate --reserved-resource-type VirtualMachines --sku Standard_ND96isr_H100_v5 --location eastus --quantity 1 --term P1Y --billing-plan Monthly --applied-scope-type Shared --billing-scope "${SUBSCRIPTION_ID:?}" --display-name gpuplan-azure-ri
# STARTS A BILL. Buys the whole term. Set ORDER_ID and SUBSCRIPTION_ID first.
# az reservations reservation-order purchase --reservation-order-id "${ORDER_ID:?}" --reserved-resource-type VirtualMachines --sku Standard_ND96isr_H100_v5 --location eastus --quantity 1 --term P1Y --billing-plan Monthly --applied-scope-type Shared --billing-scope "${SUBSCRIPTION_ID:?}" --display-name gpuplan-azure-ri

# --- 1 Jan, 00:00 UTC: Buy Provisioned Throughput for chat
# 2 model units of Llama 3.1 70B, for 1 month at a time. It is billed by the hour from its creation. Units with a term must be requested from AWS first, and cannot be deleted during it. Amount: $91,497.60.
# STARTS A BILL. Buys the units, which are billed until you delete them. Set REGION and MODEL_ID first.
# aws bedrock create-provisioned-model-throughput --region "${REGION:?}" --provisioned-model-name gpuplan-chat --model-id "${MODEL_ID:?}" --model-units 2 --commitment-duration OneMonth --tags '[{"key":"cost-center","value":"none"},{"key":"gpuplan-item","value":"chat"}]'

# --- 1 Jan, 00:00 UTC: Buy compute
# AWS Compute Savings Plan, $10.00 an hour for 1 year. Its term starts when it is bought. Every hour of the term is owed, used or not. A plan of at most $100 an hour can be returned within 7 days, in the month of purchase. Amount: $87,600.00.
# Finds the offer.
aws savingsplans describe-savings-plans-offerings --plan-types Compute --durations 31536000 --payment-options 'Partial Upfront'
# STARTS A BILL. Buys the whole term. Set OFFERING_ID first.
# aws savingsplans create-savings-plan --savings-plan-offering-id "${OFFERING_ID:?}" --commitment 10 --upfront-payment-amount 43800 --tags '{"cost-center":"none","gpuplan-item":"compute"}'

# --- 1 Jan, 00:00 UTC: Buy family
# AWS EC2 Instance Savings Plan, $10.00 an hour for 1 year. Its term starts when it is bought. Every hour of the term is owed, used or not. A plan of at most $100 an hour can be returned within 7 days, in the month of purchase. Amount: $87,600.00.
# Finds the offer.
aws savingsplans describe-savings-plans-offerings --plan-types EC2Instance --durations 31536000 --payment-options 'No Upfront' --filters '[{"name":"region","values":["us-east-1"]},{"name":"instanceFamily","values":["p5"]}]'
# STARTS A BILL. Buys the whole term. Set OFFERING_ID first.
# aws savingsplans create-savings-plan --savings-plan-offering-id "${OFFERING_ID:?}" --commitment 10 --tags '{"cost-center":"none","gpuplan-item":"family"}'

# --- 1 Jan, 00:00 UTC: Buy ri
# AWS Convertible Reserved Instance, 1 × p5.48xlarge in us-east-1 for 1 year. Its term starts when it is bought. Every hour of the term is owed, used or not. It can be exchanged for other machines, but not resold. Amount: Unknown.
# Lists the offers. Take the regional one.
aws ec2 describe-reserved-instances-offerings --region us-east-1 --instance-type p5.48xlarge --offering-class convertible --offering-type 'No Upfront' --product-description Linux/UNIX --instance-tenancy default --min-duration 31536000 --max-duration 31536000 --no-include-marketplace
# STARTS A BILL. Buys the whole term. Set OFFERING_ID first.
# aws ec2 purchase-reserved-instances-offering --region us-east-1 --reserved-instances-offering-id "${OFFERING_ID:?}" --instance-count 1

# --- 1 Jan, 00:00 UTC: Start endpoint on SageMaker on demand
# 1 × p5.48xlarge in us-east-2, 1 Jan to 1 Apr. Nothing is held for it. Amount: Unknown.
# CHANGES YOUR ACCOUNT. Describes the endpoint. Set MODEL_NAME first.
# aws sagemaker create-endpoint-config --region us-east-2 --endpoint-config-name gpuplan-endpoint --production-variants '{"VariantName":"main","ModelName":"'"${MODEL_NAME:?}"'","InstanceType":"ml.p5.48xlarge","InitialInstanceCount":1}'
# STARTS A BILL. Starts the endpoint, which is billed until you delete it.
# aws sagemaker create-endpoint --region us-east-2 --endpoint-name gpuplan-endpoint --endpoint-config-name gpuplan-endpoint --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"endpoint"}]'

# --- 4 Jan, 11:30 UTC: Booking opens for AWS block for pretrain
# AWS Capacity Block: 2 × p5.48xlarge in us-east-2, 1 Mar to 8 Mar. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $16,046.35.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-2 --instance-type p5.48xlarge --instance-count 2 --capacity-duration-hours 168 --start-date-range 2027-03-01T11:30:00Z --end-date-range 2027-03-10T11:30:00Z --output json

# --- 4 Jan, 11:30 UTC: Launch tune into its AWS block
# 1 × p5.48xlarge in us-east-2, 4 Jan to 6 Jan. The launch must name AWS block for tune. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Starts the instances in the reservation. Disks and licences are billed on top. Set IMAGE_ID and SUBNET_ID first.
# aws ec2 run-instances --region us-east-2 --image-id "${IMAGE_ID:?}" --subnet-id "${SUBNET_ID:?}" --instance-type p5.48xlarge --count 1 --instance-market-options MarketType=capacity-block --capacity-reservation-specification CapacityReservationTarget={CapacityReservationId=cr-0123456789abcdef0} --tag-specifications '[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"booked"}]}]'

# --- 6 Jan, 10:30 UTC: Last moment to book AWS block extension for tune
# AWS Capacity Block: 1 × p5.48xlarge in us-east-2, 6 Jan to 8 Jan. The plan has it at $2,292.34, an estimate. Paid up front. Cannot be cancelled or moved. Payment can take 12 hours, and must clear before the start. Amount: $2,292.34.
# Lists the extensions on offer.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-duration-hours 48 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 6 Jan, 10:30 UTC: Last moment to checkpoint or extend AWS block for tune
# Its machines are shut down from 6 Jan, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 6 Jan, 10:30 UTC, if there is capacity.
# Lists the extensions on offer.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 8 Jan, 10:30 UTC: Last moment to checkpoint or extend AWS block extension for tune
# Its machines are shut down from 8 Jan, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 8 Jan, 10:30 UTC, if there is capacity.
# Lists the extensions on offer.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-2 --capacity-reservation-id cr-0123456789abcdef0 --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 11 Jan, 11:00 UTC: Last moment to book AWS block of 11 Jan (1 × p5.48xlarge in us-east-2)
# AWS Capacity Block: 1 × p5.48xlarge in us-east-2, 11 Jan to 12 Jan. The plan has it at $1,000.00, as quoted; a quote holds nothing. Paid up front. Cannot be cancelled or moved. Payment can take 12 hours, and must clear before the start. Amount: $1,000.00.
# STARTS A BILL. Buys the block, which cannot be cancelled. Running it twice buys two.
# aws ec2 purchase-capacity-block --region us-east-2 --capacity-block-offering-id cb-0123456789abcdef0 --instance-platform Linux/UNIX --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"quoted"}]}]'

# --- 11 Jan, 11:00 UTC: Last moment to book AWS block of 11 Jan (1 × u-p6e-gb200x72 in us-east-1-dfw-2a)
# AWS Capacity Block: 1 × u-p6e-gb200x72 in us-east-1-dfw-2a, 11 Jan to 12 Jan. The plan has it at $18,285.70, an estimate. Paid up front. Cannot be cancelled or moved. Payment can take 12 hours, and must clear before the start. Amount: $18,285.70.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-1 --ultraserver-type u-p6e-gb200x72 --ultraserver-count 1 --capacity-duration-hours 24 --start-date-range 2027-01-11T11:30:00Z --end-date-range 2027-01-14T11:30:00Z --all-availability-zones --output json
# STARTS A BILL. Buys the block, which cannot be cancelled. Running it twice buys two. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block --region us-east-1 --capacity-block-offering-id "${OFFERING_ID:?}" --instance-platform Linux/UNIX --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"ultra"}]}]'

# --- 13 Jan, 00:00 UTC: Check or request AWS quota: 192 vCPUs of Spot P5 in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 20 Jan, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-C4BD4855
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-C4BD4855 --desired-value 192

# --- 13 Jan, 00:00 UTC: Check or request GCP quota: 16 GPUs of preemptible H100 in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 20 Jan, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=compute.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=compute.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=16 --email="${EMAIL:?}"

# --- 20 Jan, 00:00 UTC: Start cheap on AWS Spot
# 1 × p5.48xlarge in us-east-2, 20 Jan to 21 Jan. Nothing is held for it. Amount: $578.55.
# STARTS A BILL. Starts the instances, which are billed until you stop them. Set IMAGE_ID and SUBNET_ID first.
# aws ec2 run-instances --region us-east-2 --image-id "${IMAGE_ID:?}" --subnet-id "${SUBNET_ID:?}" --instance-type p5.48xlarge --count 1 --instance-market-options MarketType=spot --tag-specifications '[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"cheap"}]}]'

# --- 20 Jan, 00:00 UTC: Start on-azure on Azure On demand
# 1 × Standard_ND96isr_H100_v5 in eastus, 20 Jan to 21 Jan. Nothing is held for it. Amount: $1,510.19.
# STARTS A BILL. Starts the VMs, which are billed until you deallocate them. Set RESOURCE_GROUP and IMAGE first.
# az vmss create -n gpuplan-on-azure -g "${RESOURCE_GROUP:?}" -l eastus --orchestration-mode Flexible --vm-sku Standard_ND96isr_H100_v5 --instance-count 1 --image "${IMAGE:?}" --generate-ssh-keys --tags cost-center=none gpuplan-item=on-azure

# --- 20 Jan, 00:00 UTC: Start sweep on GCP Flex-start
# 2 × a3-highgpu-8g in us-central1, 20 Jan to 21 Jan. Nothing is held for it. Starts when GPUs come free. Google publishes no waiting times. It needs a resize request on a Compute Engine managed instance group, so that all nodes start together. Amount: $1,839.36.
# CHANGES YOUR ACCOUNT. Describes the VMs. Set IMAGE_PROJECT and IMAGE_FAMILY first.
# gcloud compute instance-templates create gpuplan-sweep --machine-type=a3-highgpu-8g --image-project="${IMAGE_PROJECT:?}" --image-family="${IMAGE_FAMILY:?}" --boot-disk-type=pd-ssd --maintenance-policy=TERMINATE --labels=cost-center=none,gpuplan-item=sweep --provisioning-model=FLEX_START --max-run-duration=108000s --instance-termination-action=DELETE --reservation-affinity=none
# CHANGES YOUR ACCOUNT. Makes an empty group for them. Set ZONE first.
# gcloud compute instance-groups managed create gpuplan-sweep --template=gpuplan-sweep --size=0 --zone="${ZONE:?}" --default-action-on-vm-failure=do-nothing
# STARTS A BILL. Queues for all the VMs at once. They are billed once they start, and deleted after 30 h. Set ZONE first.
# gcloud compute instance-groups managed resize-requests create gpuplan-sweep --resize-request=gpuplan-sweep --resize-by=2 --requested-run-duration=108000s --zone="${ZONE:?}"

# --- 21 Jan, 00:00 UTC: Free cancellation ends for GCP calendar reservation of 20 Feb
# GCP Calendar mode: 1 × a3-highgpu-8g in us-central1, 20 Feb to 21 Feb. From then on $998.40 is owed, used or not. Amount: $998.40.
# GIVES UP CAPACITY. Cancels the reservation, if you no longer want it.
# gcloud compute future-reservations cancel team-a --zone=us-central1-a

# --- 25 Jan, 00:00 UTC: Check or request AWS quota: 1 instance of ml.p5.48xlarge spot training in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Feb, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-east-2 --service-code sagemaker --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE first.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code sagemaker --quota-code "${QUOTA_CODE:?}" --desired-value 1

# --- 25 Jan, 00:00 UTC: Check or request AWS quota: 192 vCPUs of On-Demand P in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Feb, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-417A185B
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-417A185B --desired-value 192

# --- 25 Jan, 00:00 UTC: Check or request Azure quota: 24 vCPUs of NC_A100_v4 family in eastus
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Feb, and a week is assumed for the answer.
# Lists the quotas, with their names.
az vm list-usage --location eastus --query '[].[name.value,limit]' --output tsv
# CHANGES YOUR ACCOUNT. Asks for this many vCPUs in all. Set QUOTA_NAME and SUBSCRIPTION_ID first.
# az quota update --resource-name "${QUOTA_NAME:?}" --scope /subscriptions/"${SUBSCRIPTION_ID:?}"/providers/Microsoft.Compute/locations/eastus --limit-object value=24

# --- 25 Jan, 00:00 UTC: Check or request GCP quota: 8 GPUs of H100 in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 1 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=compute.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=compute.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=8 --email="${EMAIL:?}"

# --- 27 Jan, 00:00 UTC: Last moment to book AWS future reservation of 1 Feb
# AWS Future reservation: 1 × g6e.48xlarge in us-east-1, 1 Feb to 15 Feb. Its cost is unknown. Billed as it passes. AWS quotes the charge for cancelling case by case, so the whole term counts as owed until you enter a quote. Amount: Unknown.
# STARTS A BILL. Requests the reservation, and commits to its whole length. Set ZONE first.
# aws ec2 create-capacity-reservation --region us-east-1 --instance-type g6e.48xlarge --instance-platform Linux/UNIX --instance-count 1 --availability-zone "${ZONE:?}" --instance-match-criteria targeted --start-date 2027-02-01T00:00:00Z --commitment-duration 1209600 --delivery-preference incremental --end-date-type limited --end-date 2027-02-15T00:00:00Z --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"future"}]}]'

# --- 31 Jan, 00:00 UTC: Provisioned Throughput renews for chat (31 Jan)
# 2 model units of Llama 3.1 70B, for 1 month at a time. It renews itself on 1 Feb, 00:00 UTC. The plan counts that next term. Amount: $28,465.92.
# Lists your throughput, and when each term ends. Set REGION first.
aws bedrock list-provisioned-model-throughputs --region "${REGION:?}" --output json

# --- 1 Feb, 00:00 UTC: Create Azure capacity reservation of 1 Feb
# Azure Capacity reservation: 1 × Standard_NC24ads_A100_v4 in eastus, 1 Feb to 5 Feb. The plan has it at $293.51, an estimate. Billed from creation, used or not. Can be released at any time. Amount: $293.51.
# Shows the zones in which this size can be reserved. Azure lists no offers.
az vm list-skus --location eastus --size Standard_NC24ads_A100_v4 --all
# CHANGES YOUR ACCOUNT. Makes an empty group for it. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation group create -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}" -l eastus --zones "${ZONE:?}"
# STARTS A BILL. Creates the reservation, which is billed from this moment. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation create -c gpuplan-azure-held -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}" -l eastus --sku Standard_NC24ads_A100_v4 --capacity 1 --zone "${ZONE:?}" --tags cost-center=none gpuplan-item=azure-held

# --- 1 Feb, 00:00 UTC: Create GCP reservation of 1 Feb
# GCP Reservation: 1 × a3-highgpu-8g in us-central1, 1 Feb to 5 Feb. The plan has it at $5,892.83, an estimate. Billed from creation, used or not. Can be released at any time. Amount: $5,892.83.
# STARTS A BILL. Creates the reservation, which is billed from this moment. Set ZONE first.
# gcloud compute reservations create gpuplan-gcp-held --zone="${ZONE:?}" --machine-type=a3-highgpu-8g --vm-count=1 --require-specific-reservation

# --- 1 Feb, 00:00 UTC: Create AWS capacity reservation of 1 Feb
# AWS Capacity reservation: 1 × p5.48xlarge in us-east-2, 1 Feb to 5 Feb. Its cost is unknown. Billed from creation, used or not. Can be released at any time. Amount: Unknown.
# STARTS A BILL. Creates the reservation, which is billed from this moment.
# aws ec2 create-capacity-reservation --region us-east-2 --instance-type p5.48xlarge --instance-platform Linux/UNIX --instance-count 1 --availability-zone us-east-2a --instance-match-criteria targeted --end-date-type limited --end-date 2027-02-05T00:00:00Z --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"held"}]}]'

# --- 1 Feb, 00:00 UTC: Start managed-spot on SageMaker spot
# 1 × p5.48xlarge in us-east-2, 1 Feb to 2 Feb. Nothing is held for it. Amount: Unknown.
# STARTS A BILL. Starts the training job. It runs until it finishes, or for 28 days. Set ROLE_ARN, IMAGE, OUTPUT_URI and VOLUME_GB first.
# aws sagemaker create-training-job --region us-east-2 --training-job-name gpuplan-managed-spot --role-arn "${ROLE_ARN:?}" --algorithm-specification TrainingImage="${IMAGE:?}",TrainingInputMode=File --output-data-config S3OutputPath="${OUTPUT_URI:?}" --resource-config InstanceType=ml.p5.48xlarge,InstanceCount=1,VolumeSizeInGB="${VOLUME_GB:?}" --stopping-condition MaxRuntimeInSeconds=2419200,MaxWaitTimeInSeconds=2419201 --enable-managed-spot-training --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"managed-spot"}]'

# --- 1 Feb, 11:00 UTC: Last moment to book Training plan for managed
# SageMaker training plan: 1 × p5.48xlarge in us-east-2, 1 Feb to 3 Feb. The plan has it at $2,636.19, an estimate. Paid up front. Cannot be cancelled, resized or shared. Payment can take 12 hours, and must clear before the start. Amount: $2,636.19.
# Lists the plans on offer for training jobs, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-01T11:30:00Z --end-time-before 2027-02-05T11:30:00Z --target-resources training-job --output json
# If the work runs on HyperPod, choose among these instead.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-01T11:30:00Z --end-time-before 2027-02-05T11:30:00Z --target-resources hyperpod-cluster --output json
# STARTS A BILL. Buys the plan, which cannot be cancelled. It has no dry run. Set OFFERING_ID first.
# aws sagemaker create-training-plan --region us-east-2 --training-plan-name gpuplan-plan --training-plan-offering-id "${OFFERING_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"plan"}]'

# --- 1 Feb, 11:30 UTC: Last moment to book Azure block of 1 Feb
# Azure Capacity block: 1 × Standard_ND96isr_H100_v5 in eastus, 1 Feb to 3 Feb. Its cost is unknown. Assumed to be billed as it passes. Cannot be deleted once allocated. Amount: Unknown.
# Shows the zones in which this size can be reserved. Azure lists no offers.
az vm list-skus --location eastus --size Standard_ND96isr_H100_v5 --all
# CHANGES YOUR ACCOUNT. Makes an empty group for it. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation group create -n gpuplan-azure-block -g "${RESOURCE_GROUP:?}" -l eastus --zones "${ZONE:?}" --reservation-type Block
# STARTS A BILL. Orders the block, which cannot be deleted once allocated. Its date flags are second-hand, so check them with --help. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation create -c gpuplan-azure-block -n gpuplan-azure-block -g "${RESOURCE_GROUP:?}" -l eastus --sku Standard_ND96isr_H100_v5 --capacity 1 --zone "${ZONE:?}" --schedule-profile-start 2027-02-01 --end 2027-02-03 --tags cost-center=none gpuplan-item=azure-block

# --- 1 Feb, 11:30 UTC: Launch managed into its training plan
# 1 × p5.48xlarge in us-east-2, 1 Feb to 2 Feb. The launch must name Training plan for managed. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Starts the training job. It runs until it finishes, or for 28 days. Set ROLE_ARN, IMAGE, OUTPUT_URI, VOLUME_GB and TRAINING_PLAN_ARN first.
# aws sagemaker create-training-job --region us-east-2 --training-job-name gpuplan-managed --role-arn "${ROLE_ARN:?}" --algorithm-specification TrainingImage="${IMAGE:?}",TrainingInputMode=File --output-data-config S3OutputPath="${OUTPUT_URI:?}" --resource-config InstanceType=ml.p5.48xlarge,InstanceCount=1,VolumeSizeInGB="${VOLUME_GB:?}",TrainingPlanArn="${TRAINING_PLAN_ARN:?}" --stopping-condition MaxRuntimeInSeconds=2419200 --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"plan"}]'
# STARTS A BILL. If the training plan was bought for HyperPod, start a cluster on it instead. The subnet must be in the plan's zone. Set ROLE_ARN, LIFECYCLE_URI, LIFECYCLE_SCRIPT, TRAINING_PLAN_ARN, SECURITY_GROUP_ID and SUBNET_ID first.
# aws sagemaker create-cluster --region us-east-2 --cluster-name gpuplan-managed --instance-groups '{"InstanceGroupName":"workers","InstanceType":"ml.p5.48xlarge","InstanceCount":1,"ExecutionRole":"'"${ROLE_ARN:?}"'","LifeCycleConfig":{"SourceS3Uri":"'"${LIFECYCLE_URI:?}"'","OnCreate":"'"${LIFECYCLE_SCRIPT:?}"'"},"TrainingPlanArn":"'"${TRAINING_PLAN_ARN:?}"'"}' --vpc-config SecurityGroupIds="${SECURITY_GROUP_ID:?}",Subnets="${SUBNET_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"plan"}]'

# --- 3 Feb, 10:30 UTC: Last moment to checkpoint or extend Training plan for managed
# Its machines are shut down from 3 Feb, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 3 Feb, 10:30 UTC, if there is capacity.
# Lists the extensions on offer. Set TRAINING_PLAN_ARN first.
aws sagemaker search-training-plan-offerings --region us-east-2 --training-plan-arn "${TRAINING_PLAN_ARN:?}" --duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws sagemaker extend-training-plan --region us-east-2 --training-plan-extension-offering-id "${OFFERING_ID:?}"

# --- 5 Feb, 00:00 UTC: Release Azure capacity reservation of 1 Feb
# Azure Capacity reservation: 1 × Standard_NC24ads_A100_v4 in eastus, 1 Feb to 5 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Deletes the reservation. Detach its VMs first. Set RESOURCE_GROUP first.
# az capacity reservation delete -c gpuplan-azure-held -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}"

# --- 5 Feb, 00:00 UTC: Release GCP reservation of 1 Feb
# GCP Reservation: 1 × a3-highgpu-8g in us-central1, 1 Feb to 5 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Deletes the reservation. Delete its VMs first. Set ZONE first.
# gcloud compute reservations delete gpuplan-gcp-held --zone="${ZONE:?}"

# --- 5 Feb, 00:00 UTC: Release AWS capacity reservation of 1 Feb
# AWS Capacity reservation: 1 × p5.48xlarge in us-east-2, 1 Feb to 5 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Cancels the reservation. Its instances keep running. Set RESERVATION_ID first.
# aws ec2 cancel-capacity-reservation --region us-east-2 --capacity-reservation-id "${RESERVATION_ID:?}"

# --- 6 Feb, 09:00 UTC: Last moment to book GCP calendar reservation for on-calendar
# GCP Calendar mode: 2 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. The plan has it at $3,993.60, an estimate. Billed as it passes. Free to cancel until 30 days before the start, or within 24 hours of approval if the start is 4 days away. Amount: $3,993.60.
# Asks where and when there is room, up to two days later than planned.
gcloud compute advice calendar-mode --region=us-central1 --machine-type=a3-highgpu-8g --vm-count=2 --start-time-range=from=2027-02-10T00:00:00Z,to=2027-02-12T00:00:00Z --duration-range=min=172800s,max=172800s --format=json
# STARTS A BILL. Submits the request. Billed as it passes. Free to cancel until 30 days before the start, or within 24 hours of approval if the start is 4 days away. Set ZONE first.
# gcloud compute future-reservations create gpuplan-calendar --zone="${ZONE:?}" --machine-type=a3-highgpu-8g --total-count=2 --start-time=2027-02-10T00:00:00Z --end-time=2027-02-12T00:00:00Z --reservation-mode=CALENDAR --deployment-type=DENSE --planning-status=SUBMITTED --require-specific-reservation --auto-delete-auto-created-reservations --reservation-name=gpuplan-calendar --share-setting=local

# --- 10 Feb, 00:00 UTC: Launch on-calendar into its GCP calendar reservation
# 2 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. The launch must name GCP calendar reservation for on-calendar. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Starts the VMs in the reservation. Disks are billed on top. Set ZONE, IMAGE_PROJECT and IMAGE_FAMILY first.
# gcloud compute instances create $(seq -f 'gpuplan-on-calendar-%g' 2) --zone="${ZONE:?}" --machine-type=a3-highgpu-8g --image-project="${IMAGE_PROJECT:?}" --image-family="${IMAGE_FAMILY:?}" --boot-disk-type=pd-ssd --maintenance-policy=TERMINATE --labels=cost-center=none,gpuplan-item=calendar --provisioning-model=RESERVATION_BOUND --instance-termination-action=DELETE --reservation-affinity=specific --reservation=gpuplan-calendar

# --- 11 Feb, 23:30 UTC: Last moment to checkpoint on GCP calendar reservation for on-calendar
# Its machines are shut down from 12 Feb, 00:00 UTC; half an hour is assumed for a checkpoint. It cannot be extended.

# --- 28 Feb, 00:00 UTC: Provisioned Throughput renews for chat (28 Feb)
# 2 model units of Llama 3.1 70B, for 1 month at a time. It renews itself on 1 Mar, 00:00 UTC. The plan counts that next term. Amount: $31,515.84.
# Lists your throughput, and when each term ends. Set REGION first.
aws bedrock list-provisioned-model-throughputs --region "${REGION:?}" --output json

# --- 1 Mar, 11:00 UTC: Last moment to book AWS block for pretrain
# AWS Capacity Block: 2 × p5.48xlarge in us-east-2, 1 Mar to 8 Mar. The plan has it at $16,046.35, an estimate. Paid up front. Cannot be cancelled or moved. Payment can take 12 hours, and must clear before the start. Amount: $16,046.35.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-2 --instance-type p5.48xlarge --instance-count 2 --capacity-duration-hours 168 --start-date-range 2027-03-01T11:30:00Z --end-date-range 2027-03-10T11:30:00Z --output json
# STARTS A BILL. Buys the block, which cannot be cancelled. Running it twice buys two. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block --region us-east-2 --capacity-block-offering-id "${OFFERING_ID:?}" --instance-platform Linux/UNIX --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"R_D 42"},{"Key":"gpuplan-item","Value":"block"}]}]'

# --- 1 Mar, 11:30 UTC: Launch pretrain into its AWS block
# 2 × p5.48xlarge in us-east-2, 1 Mar to 5 Mar. The launch must name AWS block for pretrain. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Starts the instances in the reservation. Disks and licences are billed on top. Set IMAGE_ID, SUBNET_ID and RESERVATION_ID first.
# aws ec2 run-instances --region us-east-2 --image-id "${IMAGE_ID:?}" --subnet-id "${SUBNET_ID:?}" --instance-type p5.48xlarge --count 2 --instance-market-options MarketType=capacity-block --capacity-reservation-specification CapacityReservationTarget={CapacityReservationId="${RESERVATION_ID:?}"} --tag-specifications '[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"R_D 42"},{"Key":"gpuplan-item","Value":"block"}]}]'

# --- 8 Mar, 10:30 UTC: Last moment to checkpoint or extend AWS block for pretrain
# Its machines are shut down from 8 Mar, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 8 Mar, 10:30 UTC, if there is capacity.
# Lists the extensions on offer. Set RESERVATION_ID first.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id "${RESERVATION_ID:?}" --capacity-block-extension-duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set RESERVATION_ID and OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-2 --capacity-reservation-id "${RESERVATION_ID:?}" --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 27 Mar, 20:00 UTC: Decide on a fallback for pretrain
# If its AWS Capacity Block has not come through, this is the last moment at which fallback 1 still meets the deadline: GCP Flex-start, 2 × a3-highgpu-8g in us-central1, estimated at $7,664.00. Amount: $7,664.00.
# CHANGES YOUR ACCOUNT. Describes the VMs. Set IMAGE_PROJECT and IMAGE_FAMILY first.
# gcloud compute instance-templates create gpuplan-pretrain-fallback-1 --machine-type=a3-highgpu-8g --image-project="${IMAGE_PROJECT:?}" --image-family="${IMAGE_FAMILY:?}" --boot-disk-type=pd-ssd --maintenance-policy=TERMINATE --labels=cost-center=r-d-42,gpuplan-item=pretrain --provisioning-model=FLEX_START --max-run-duration=360000s --instance-termination-action=DELETE --reservation-affinity=none
# CHANGES YOUR ACCOUNT. Makes an empty group for them. Set ZONE first.
# gcloud compute instance-groups managed create gpuplan-pretrain-fallback-1 --template=gpuplan-pretrain-fallback-1 --size=0 --zone="${ZONE:?}" --default-action-on-vm-failure=do-nothing
# STARTS A BILL. Queues for all the VMs at once. They are billed once they start, and deleted after 100 h. Set ZONE first.
# gcloud compute instance-groups managed resize-requests create gpuplan-pretrain-fallback-1 --resize-request=gpuplan-pretrain-fallback-1 --resize-by=2 --requested-run-duration=360000s --zone="${ZONE:?}"

# --- 31 Mar, 00:00 UTC: Stop the Provisioned Throughput for chat from renewing
# 2 model units of Llama 3.1 70B, for 1 month at a time. It renews itself on 1 Apr, 00:00 UTC, and the plan pays for no further term. It cannot be deleted during a term, so arrange its end with AWS before then.
# Lists your throughput, and when each term ends. Set REGION first.
aws bedrock list-provisioned-model-throughputs --region "${REGION:?}" --output json
# GIVES UP CAPACITY. Deletes it. AWS refuses this during a term. Set REGION and PROVISIONED_MODEL_ARN first.
# aws bedrock delete-provisioned-model-throughput --region "${REGION:?}" --provisioned-model-id "${PROVISIONED_MODEL_ARN:?}"

# --- 2 Dec, 00:00 UTC: Decide whether to renew azure-plan
# Azure Savings plan, $10.00 an hour for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: $87,600.00.
# Lists your savings plans.
az billing-benefits savings-plan list --output json

# --- 2 Dec, 00:00 UTC: Decide whether to renew azure-ri
# Azure Reserved instance, 1 × Standard_ND96isr_H100_v5 in eastus for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: $551,221.00.
# Lists your reserved instances.
az reservations list --output json

# --- 2 Dec, 00:00 UTC: Decide whether to renew compute
# AWS Compute Savings Plan, $10.00 an hour for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: $87,600.00.
# Lists your savings plans.
aws savingsplans describe-savings-plans --states active --output json

# --- 2 Dec, 00:00 UTC: Decide whether to renew cud
# GCP Committed use discount, 1 × a3-highgpu-8g in us-central1 for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: $537,720.98.
# Lists your commitments.
gcloud compute commitments list --format=json

# --- 2 Dec, 00:00 UTC: Decide whether to renew family
# AWS EC2 Instance Savings Plan, $10.00 an hour for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: $87,600.00.
# Lists your savings plans.
aws savingsplans describe-savings-plans --states active --output json

# --- 2 Dec, 00:00 UTC: Decide whether to renew ri
# AWS Convertible Reserved Instance, 1 × p5.48xlarge in us-east-1 for 1 year. It ends on 1 Jan 2028, and what it covers then goes back to the full rate. Check whether it is set to renew itself. Amount: Unknown.
# Lists your Reserved Instances.
aws ec2 describe-reserved-instances --region us-east-1 --filters Name=state,Values=active --output json
