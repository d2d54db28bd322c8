<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="ManifoldMap" label="Manifold Map" class="vtkManifoldMap">
      <Documentation short_help="Place new samples in an embedding, or map places in it back."
          long_help="Places new samples in an existing embedding, or maps places in it back to features.">
        The model is the Embedding table of Manifold Deformation or Stochastic Neighbor Projection,
        or that table saved as .vtt. Forward adds the coordinates PC1, PC2 and so on to new samples.
        Inverse gives the original features of places on the flat map: a line drawn there lands on
        the surface, and a point among images gives an image. OffManifoldDistance and OffManifold
        tell which samples lie too far from the fitted ones to be trusted.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection" port_index="0">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <Documentation>
          Forward: samples with the model's features. Inverse: samples with the arrays PC1, PC2 and
          so on, or points on the flat geometry. From Parameters: samples with some of the model's labels.
        </Documentation>
      </InputProperty>

      <InputProperty name="Model" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <Documentation>An Embedding table, or one that was saved as .vtt.</Documentation>
      </InputProperty>

      <InputProperty name="Reference" command="SetInputConnection" port_index="2"
          null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>
          Optional, on the way back to images or snapshots: one such image or mesh. The output is
          then the reference, with the image or fields of one sample on it.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Direction" label="Direction" command="SetDirection"
          number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Forward"/>
          <Entry value="1" text="Inverse"/>
          <Entry value="2" text="From Parameters"/>
        </EnumerationDomain>
        <Documentation>
          Forward maps features to the embedding. Inverse maps places in the embedding to features.
          From Parameters maps labels of the model's rows, such as the settings of a run, to features.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="MovePoints" label="Move Points" command="SetMovePoints"
          number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Direction"
              value="0"/>
        </Hints>
        <Documentation>
          Move the points of a data set to their places on the flat geometry, to show both together.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Sample" label="Sample" command="SetSample"
          number_of_elements="1" default_values="0" animateable="1">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Direction"
              value="0" inverse="1"/>
        </Hints>
        <Documentation>
          The point or row of the input that is shown on the Reference. Animate it to travel along a
          line.
        </Documentation>
      </IntVectorProperty>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
